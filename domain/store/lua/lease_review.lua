-- Takes a game that waits for its review, by moving it into the future. Returns whether it was due.
-- Like a game's lease, it is not written to disk.
local due, game, now, lease_end = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3]
redis.set_repl(redis.REPL_NONE)

local due_at = redis.call('ZSCORE', due, game)
if not due_at or tonumber(due_at) > now then
  return 0
end
return redis.call('ZADD', due, 'CH', lease_end, game)
