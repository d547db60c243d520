-- Checks a token's hash and spends one request, in one round trip. The first use of a
-- replacement token retires the old one, and the codes that the old one may have asked for.
-- The first use of a token that a code gave spends that code.
local player, buckets, grants = unpack(KEYS)
local hash, slot, now, own_bucket, lesser_bucket, size, period, channel = unpack(ARGV)

if redis.call('HEXISTS', player, 'token' .. slot) == 0 then
  slot = ''
end
local current, next_token, about, name, salt, program, status, code, recovery = unpack(redis.call(
  'HMGET', player, 'token' .. slot, 'next_token' .. slot, 'about' .. slot,
  'name', 'salt', 'program', 'status', 'code', 'recovery'))
local token = token_in(slot, about)
if token.expires_at <= tonumber(now) then
  return false
elseif current and hash == next_token then
  redis.call('HSET', player, 'token' .. slot, hash)
  redis.call('HDEL', player, 'next_token' .. slot, 'code')
  redis.call('DEL', grants)
  redis.call('PUBLISH', channel, '')
elseif hash ~= current then
  return false
elseif code == 'invitation' or is_given_by(code, slot) then
  redis.call('HDEL', player, 'code')
end
if is_given_by(recovery, slot) then
  redis.call('HDEL', player, 'recovery')
end
local bucket = token.has_account and own_bucket or lesser_bucket
local wait = size == '0' and 0 or spend(buckets, bucket, tonumber(size), tonumber(period))
return {slot, about, name, salt, program, status, wait}
