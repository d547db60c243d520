-- Counts a failed job and puts its game off, twice as long each time. If the log has moved on
-- since `expected`, its due entry is about new work, and stays. A failure is `COUNT RETRY_AT`.
local log, due_sets, failures = KEYS[1], {unpack(KEYS, 2, 4)}, KEYS[6]
local game, expected, now, first_delay, longest_delay = unpack(ARGV)

if log_version(log) ~= tonumber(expected) then
  return 0
end
local count = 1 + string.match(redis.call('HGET', failures, game) or '0', '^%d+')
local retry_at = now + math.min(first_delay * 2 ^ (count - 1), tonumber(longest_delay))
redis.call('HSET', failures, game, string.format('%d %d', count, retry_at))
for _, due in ipairs(due_sets) do
  redis.call('ZADD', due, 'XX', retry_at, game)
end
return count
