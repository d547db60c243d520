-- Adds a token. If a device code pays for it, that has to be the player's latest, and the token
-- takes the place of any that the code gave before.
local player = KEYS[1]
local slot, hash, about, most, code = unpack(ARGV)

local name, status, latest_code, earlier = unpack(redis.call('HMGET', player,
  'name', 'status', 'code', 'token' .. slot))
if earlier == hash then
  return 'added'
end
if not name or status or (code ~= '' and code ~= latest_code) then
  return 'refused'
end
if not earlier and count_tokens(player) >= tonumber(most) then
  return 'full'
end
redis.call('HSET', player, 'token' .. slot, hash, 'about' .. slot, about)
return 'added'
