-- Takes a due game for a while, by moving it into the future. Returns whether it was due. A lease
-- is not worth a write to disk: without it the game is simply due.
local due, leases = unpack(KEYS)
local game, now, lease_end = ARGV[1], tonumber(ARGV[2]), ARGV[3]
redis.set_repl(redis.REPL_NONE)

local due_at = redis.call('ZSCORE', due, game)
if not due_at or tonumber(due_at) > now then
  return 0
end
redis.call('ZADD', due, lease_end, game)
redis.call('HSETNX', leases, game, due_at)
return 1
