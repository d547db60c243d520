-- Rates a game once, and logs its place in the order. After the first three arguments come, for
-- each competitor: the name, the old standing, the new standing, the score on the board, and the
-- page of the history with the entry for it.
local order, standings, history, board, shifts, voided, hidden = unpack(KEYS)
local game, variant, games_remembered = unpack(ARGV, 1, 3)

if redis.call('ZSCORE', order, game) or redis.call('SISMEMBER', voided, game) == 1 then
  return 'seen'
end
for index = 4, #ARGV, 6 do
  if (redis.call('HGET', standings, variant .. ' ' .. ARGV[index]) or '') ~= ARGV[index + 1] then
    return 'conflict'
  end
end
local place = (redis.call('ZRANGE', order, -1, -1, 'WITHSCORES')[2] or 0) + 1
for index = 4, #ARGV, 6 do
  local name, _, standing, score, page, entry = unpack(ARGV, index, index + 5)
  redis.call('HSET', standings, variant .. ' ' .. name, standing)
  if redis.call('SISMEMBER', hidden, name) == 0 then
    local old_score = redis.call('ZSCORE', board, name) or 'none'
    redis.call('ZADD', shifts, place, table.concat({place, variant, name, old_score}, ' '))
    redis.call('ZADD', board, score, name)
  end
  if entry ~= '' then
    redis.call('HSET', history, page, (redis.call('HGET', history, page) or '') .. entry)
  end
end
redis.call('ZADD', order, place, game)
redis.call('ZREMRANGEBYSCORE', shifts, 0, place - games_remembered)
return 'rated'
