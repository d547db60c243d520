-- Adds to a player's waiting notices, of which the newest are kept. A back-off goes on as it was.
local player, notices, due = unpack(KEYS)
local player_id, now, most = ARGV[1], ARGV[2], tonumber(ARGV[3])

if gets_notices(player) then
  for index = 4, #ARGV, 2 do
    redis.call('ZADD', notices, ARGV[index], ARGV[index + 1])
  end
  redis.call('ZREMRANGEBYRANK', notices, 0, -most - 1)
  redis.call('ZADD', due, 'NX', now, player_id)
end
