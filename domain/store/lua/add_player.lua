-- Stores a whole player, or nothing: one field more in an account that is there could be a token.
if redis.call('EXISTS', KEYS[1]) == 1 then
  return 0
end
redis.call('HSET', KEYS[1], unpack(ARGV))
return 1
