-- Leaves only a mark that the id was used, so that no restore or invitation brings it back.
local player, names, channel = KEYS[1], KEYS[2], ARGV[1]

local created_at = redis.call('HGET', player, 'created_at')
if created_at then
  unlist_name(player, names)
  redis.call('DEL', player)
  redis.call('HSET', player, 'created_at', created_at, 'status', 'deleted')
  redis.call('PUBLISH', channel, '')
end
