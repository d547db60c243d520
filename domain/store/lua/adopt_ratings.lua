-- Puts a draft of the ratings in the place of the live ones. After the key that names the latest
-- draft, and that of the hidden competitors, come the live keys, and then as many keys of the
-- draft: the order, the standings, the history, the shifts and the boards.
local rebuilder, hidden, live_order = unpack(KEYS, 1, 3)
local count, first_board = (#KEYS - 2) / 2, 7
local draft, followed = ARGV[1], tonumber(ARGV[2])

if redis.call('GET', rebuilder) ~= draft then
  return 'superseded'
end
if redis.call('ZCARD', live_order) > followed then
  return 'behind'
end
for index = 3, count + 2 do
  redis.call('UNLINK', KEYS[index])
  if redis.call('EXISTS', KEYS[index + count]) == 1 then
    redis.call('RENAME', KEYS[index + count], KEYS[index])
  end
end
for _, competitor in ipairs(redis.call('SMEMBERS', hidden)) do
  for board = first_board, count + 2 do
    redis.call('ZREM', KEYS[board], competitor)
  end
end
redis.call('DEL', rebuilder)
return 'adopted'
