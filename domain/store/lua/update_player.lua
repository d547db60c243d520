-- Sets fields of a player who has not been deleted, and has their streams check their tokens.
local player, channel, message = KEYS[1], ARGV[1], ARGV[2]

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
set_fields(player, 3)
redis.call('PUBLISH', channel, message)
return 1
