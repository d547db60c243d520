-- Takes a due player for a while, by moving them into the future. Returns whether they were due.
-- Like a game's lease, it is not written to disk.
local due, player_id, now, lease = KEYS[3], ARGV[1], tonumber(ARGV[2]), ARGV[3]
redis.set_repl(redis.REPL_NONE)

local due_at = redis.call('ZSCORE', due, player_id)
if not due_at or tonumber(due_at) > now then
  return 0
end
return redis.call('ZADD', due, 'CH', lease, player_id)
