-- Rates a game once, and logs its place in the order. After the game's id and variant come, for
-- each competitor: the name, the old standing, the new standing, the score on the board, and the
-- page of the history with the entry for it.
local order, standings, history, board, voided, hidden = unpack(KEYS)
local game, variant = ARGV[1], ARGV[2]

if redis.call('ZSCORE', order, game) or redis.call('SISMEMBER', voided, game) == 1 then
  return 'seen'
end
for index = 3, #ARGV, 6 do
  if (redis.call('HGET', standings, variant .. ' ' .. ARGV[index]) or '') ~= ARGV[index + 1] then
    return 'conflict'
  end
end
for index = 3, #ARGV, 6 do
  local name, _, standing, score, page, entry = unpack(ARGV, index, index + 5)
  redis.call('HSET', standings, variant .. ' ' .. name, standing)
  if redis.call('SISMEMBER', hidden, name) == 0 then
    redis.call('ZADD', board, score, name)
  end
  if entry ~= '' then
    redis.call('HSET', history, page, (redis.call('HGET', history, page) or '') .. entry)
  end
end
local last_place = redis.call('ZRANGE', order, -1, -1, 'WITHSCORES')[2] or 0
redis.call('ZADD', order, last_place + 1, game)
return 'rated'
