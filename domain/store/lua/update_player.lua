-- Sets fields of a player who has not been deleted, and has their streams check their tokens.
local player, names, channel = KEYS[1], KEYS[2], ARGV[1]

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
unlist_name(player, names)
set_fields(player, 2)
list_name(player, names)
redis.call('PUBLISH', channel, '')
return 1
