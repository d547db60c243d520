-- Sets fields of a player who has not been deleted, and has their streams check their tokens.
local channel, new_keys = ARGV[1], ARGV[2]

local old_name = redis.call('HGET', player, 'name')
if not old_name then
  return 0
end
set_fields(player, 3)
index_name(redis.call('HGET', player, 'name') ~= old_name and new_keys)
redis.call('PUBLISH', channel, '')
return 1
