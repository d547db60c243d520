-- Checks a token's hash and spends one request, in one round trip. The first use of a
-- replacement token retires the old one, and a device code, which the old one may have asked for.
-- The first use of a token that a code gave spends that code.
local player, buckets = KEYS[1], KEYS[2]
local hash, slot, bucket, size, period, channel = unpack(ARGV)

if redis.call('HEXISTS', player, 'token' .. slot) == 0 then
  slot = ''
end
local token, next_token, name, salt, program, status, code = unpack(redis.call('HMGET', player,
  'token' .. slot, 'next_token' .. slot, 'name', 'salt', 'program', 'status', 'code'))
if token and hash == next_token then
  redis.call('HSET', player, 'token' .. slot, hash)
  redis.call('HDEL', player, 'next_token' .. slot, 'code')
  redis.call('PUBLISH', channel, '')
elseif hash ~= token then
  return false
elseif code == 'invitation' or (code and slot == ':' .. string.sub(code, 1, 16)) then
  redis.call('HDEL', player, 'code')
end
local wait = size == '0' and 0 or spend(buckets, bucket, tonumber(size), tonumber(period))
return {slot, name, salt, program, status, wait}
