-- Sets fields of a player who has not been deleted, and has their streams check their tokens.
-- An empty value removes its field.
local player, channel, message = KEYS[1], ARGV[1], ARGV[2]

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
for index = 3, #ARGV, 2 do
  if ARGV[index + 1] == '' then
    redis.call('HDEL', player, ARGV[index])
  else
    redis.call('HSET', player, ARGV[index], ARGV[index + 1])
  end
end
redis.call('PUBLISH', channel, message)
return 1
