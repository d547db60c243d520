-- One partition's share of a page. Members are `PREFIX` + position; returns the nearest `count`
-- positions beyond `bound`, from all of these lists under all of these prefixes.
local newest_first, bound, count = ARGV[1] == 'newest', ARGV[2], tonumber(ARGV[3])

-- In most partitions a player has no list, and there are many prefixes to try in each.
local lists = {}
for _, list in ipairs(KEYS) do
  if redis.call('EXISTS', list) == 1 then
    lists[#lists + 1] = list
  end
end

local positions = {}
for _, list in ipairs(lists) do
  for index = 4, #ARGV do
    local prefix, members = ARGV[index], nil
    if newest_first then
      members = redis.call('ZRANGE', list, '(' .. prefix .. bound, '[' .. prefix,
        'BYLEX', 'REV', 'LIMIT', 0, count)
    else
      members = redis.call('ZRANGE', list, '(' .. prefix .. bound, '[' .. prefix .. '~',
        'BYLEX', 'LIMIT', 0, count)
    end
    for _, member in ipairs(members) do
      positions[#positions + 1] = string.sub(member, #prefix + 1)
    end
  end
end
table.sort(positions, newest_first and function(a, b) return a > b end or nil)
return table.concat(positions, ' ', 1, math.min(count, #positions))
