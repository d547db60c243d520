-- Checks a token's hash and spends one request, in one round trip. The first use of a
-- replacement token retires the old one. Returns the name, the salt and the time to wait.
local player, buckets = KEYS[1], KEYS[2]
local hash, bucket, size, period, channel, message = unpack(ARGV)

local token, next_token, name, salt =
  unpack(redis.call('HMGET', player, 'token', 'next_token', 'name', 'salt'))
if hash == next_token then
  redis.call('HSET', player, 'token', hash)
  redis.call('HDEL', player, 'next_token')
  redis.call('PUBLISH', channel, message)
elseif hash ~= token then
  return false
end
return {name, salt, size == '0' and 0 or spend(buckets, bucket, tonumber(size), tonumber(period))}
