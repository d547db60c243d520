-- Sets fields of a player who has not been deleted, and has their streams check their tokens.
local player, channel = KEYS[1], ARGV[1]

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
set_fields(player, 2)
redis.call('PUBLISH', channel, '')
return 1
