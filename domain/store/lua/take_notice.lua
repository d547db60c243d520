-- Renews a lease, and returns the player's oldest notice with the fields that are asked for.
-- A player who has nothing more to be sent leaves the due set.
local player, notices, due = unpack(KEYS)
local player_id, lease, renewed, stale = unpack(ARGV, 1, 4)

if tonumber(redis.call('ZSCORE', due, player_id)) ~= tonumber(lease) then
  return false
end
redis.call('ZREMRANGEBYSCORE', notices, '-inf', stale)
local oldest = gets_notices(player) and redis.call('ZRANGE', notices, 0, 0)[1]
if not oldest then
  redis.call('DEL', notices)
  redis.call('ZREM', due, player_id)
  return false
end
redis.set_repl(redis.REPL_NONE)
redis.call('ZADD', due, renewed, player_id)
return {oldest, redis.call('HMGET', player, unpack(ARGV, 5))}
