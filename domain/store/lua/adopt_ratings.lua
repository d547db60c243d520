-- Puts a draft of the ratings in the place of the live ones. After the key that names the latest
-- draft come the live keys, the order first, and then as many keys of the draft.
local rebuilder, live_order, count = KEYS[1], KEYS[2], (#KEYS - 1) / 2
local draft, followed = ARGV[1], tonumber(ARGV[2])

if redis.call('GET', rebuilder) ~= draft then
  return 'superseded'
end
if redis.call('ZCARD', live_order) > followed then
  return 'behind'
end
for index = 2, count + 1 do
  redis.call('UNLINK', KEYS[index])
  if redis.call('EXISTS', KEYS[index + count]) == 1 then
    redis.call('RENAME', KEYS[index + count], KEYS[index])
  end
end
redis.call('DEL', rebuilder)
return 'adopted'
