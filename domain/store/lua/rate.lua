-- Rates a game once, and logs its place in the order. After the game's id come, for each
-- competitor: the name, the old standing, the new standing and the new rating.
local order, standings, board = KEYS[1], KEYS[2], KEYS[3]
local game, variant = ARGV[1], ARGV[2]

if redis.call('ZSCORE', order, game) then
  return 'seen'
end
for index = 3, #ARGV, 4 do
  if (redis.call('HGET', standings, variant .. ' ' .. ARGV[index]) or '') ~= ARGV[index + 1] then
    return 'conflict'
  end
end
for index = 3, #ARGV, 4 do
  redis.call('HSET', standings, variant .. ' ' .. ARGV[index], ARGV[index + 2])
  redis.call('ZADD', board, ARGV[index + 3], ARGV[index])
end
local last_place = redis.call('ZRANGE', order, -1, -1, 'WITHSCORES')[2] or 0
redis.call('ZADD', order, last_place + 1, game)
return 'rated'
