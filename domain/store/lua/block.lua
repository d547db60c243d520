-- Adds an id to a player's field `blocked`, or with a `most` of 0 removes it. Returns 0 if the
-- field has `most` others.
local player, id, most = KEYS[1], ARGV[1], tonumber(ARGV[2])

local ids = {}
for other in string.gmatch(redis.call('HGET', player, 'blocked') or '', '%w+') do
  if other ~= id then
    table.insert(ids, other)
  end
end
if most > 0 then
  if #ids >= most then
    return 0
  end
  table.insert(ids, 1, id)
end
if #ids == 0 then
  redis.call('HDEL', player, 'blocked')
elseif redis.call('HEXISTS', player, 'name') == 1 then
  redis.call('HSET', player, 'blocked', table.concat(ids, ' '))
end
return 1
