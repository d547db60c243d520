-- Ends a token, unless it is the last. A device code ends too: this token may have asked for it.
local player = KEYS[1]
local slot, channel = unpack(ARGV)

if redis.call('HEXISTS', player, 'token' .. slot) == 1 and count_tokens(player) == 1 then
  return 0
end
redis.call('HDEL', player, 'token' .. slot, 'next_token' .. slot, 'about' .. slot, 'code')
redis.call('PUBLISH', channel, '')
return 1
