-- Puts a game off, with no lease or failure left to report. The keys are those of `work_keys`.
local due_sets, leases, failures = {unpack(KEYS, 1, 3)}, KEYS[4], KEYS[5]
local game, parked_at = unpack(ARGV)

for _, due in ipairs(due_sets) do
  redis.call('ZADD', due, 'XX', parked_at, game)
end
redis.call('HDEL', leases, game)
redis.call('HDEL', failures, game)
