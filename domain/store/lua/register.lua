-- Stores a new player. An invited one whose token has never been used gives way to another with
-- the same invitation: the reply may have been lost.
local player, names = unpack(KEYS)

local code, status = unpack(redis.call('HMGET', player, 'code', 'status'))
if redis.call('EXISTS', player) == 1 and (code ~= 'invitation' or status) then
  return 0
end
unlist_name(player, names)
redis.call('DEL', player)
redis.call('HSET', player, unpack(ARGV))
list_name(player, names)
return 1
