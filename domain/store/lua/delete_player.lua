-- Leaves only a mark that the id was used, so that no restore or invitation brings it back.
local channel = ARGV[1]

local created_at = redis.call('HGET', player, 'created_at')
if created_at then
  redis.call('DEL', player)
  redis.call('HSET', player, 'created_at', created_at, 'status', 'deleted')
  index_name()
  redis.call('PUBLISH', channel, '')
end
