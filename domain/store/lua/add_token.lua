-- Adds a token. If a device code pays for it, that has to be the player's latest, and is used up.
local player = KEYS[1]
local slot, hash, about, most, code = unpack(ARGV)

if redis.call('HEXISTS', player, 'token' .. slot) == 1 then
  return 'added'
end
local name, status, latest_code = unpack(redis.call('HMGET', player, 'name', 'status', 'code'))
if not name or status or (code ~= '' and code ~= latest_code) then
  return 'refused'
end
if count_tokens(player) >= tonumber(most) then
  return 'full'
end
redis.call('HSET', player, 'token' .. slot, hash, 'about' .. slot, about)
if code ~= '' then
  redis.call('HDEL', player, 'code')
end
return 'added'
