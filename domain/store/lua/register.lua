-- Stores a new player. An invited one whose token has never been used gives way to another with
-- the same invitation: the reply may have been lost.
local code, status = unpack(redis.call('HMGET', player, 'code', 'status'))
if redis.call('EXISTS', player) == 1 and (code ~= 'invitation' or status) then
  return 0
end
redis.call('DEL', player)
redis.call('HSET', player, unpack(ARGV, 2))
index_name(ARGV[1])
return 1
