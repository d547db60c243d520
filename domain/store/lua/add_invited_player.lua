-- Stores a whole player. One whose token has never been used gives way: its reply may be lost.
local player = KEYS[1]

local code, status = unpack(redis.call('HMGET', player, 'code', 'status'))
if redis.call('EXISTS', player) == 1 and (code ~= 'invitation' or status) then
  return 0
end
redis.call('DEL', player)
redis.call('HSET', player, 'code', 'invitation', unpack(ARGV))
return 1
