-- The index of names has an entry for each word of a player's `search_keys`, unless they are banned.
local function entries_of(player)
  local entries, id = {}, string.match(player, '[^:]*$')
  for key in string.gmatch(redis.call('HGET', player, 'search_keys') or '', '[^ ]+') do
    table.insert(entries, key .. ' ' .. id)
  end
  return entries
end

local function unlist_name(player, names)
  for _, entry in ipairs(entries_of(player)) do
    redis.call('ZREM', names, entry)
  end
end

local function list_name(player, names)
  if redis.call('HEXISTS', player, 'status') == 0 then
    for _, entry in ipairs(entries_of(player)) do
      redis.call('ZADD', names, 0, entry)
    end
  end
end
