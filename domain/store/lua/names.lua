-- The index of names has an entry for each of a player's search keys, unless they are banned.
-- `search_keys` keeps those by the player's id, so that their entries can be removed again.
local player, names, search_keys = unpack(KEYS)
local id = string.match(player, '[^:]*$')

local function own_keys()
  return string.gmatch(redis.call('HGET', search_keys, id) or '', '[^ ]+')
end

-- Makes the entries fit the player's hash. Without `new_keys`, they keep those that they have.
local function index_name(new_keys)
  for key in own_keys() do
    redis.call('ZREM', names, key .. ' ' .. id)
  end
  if redis.call('HEXISTS', player, 'name') == 0 then
    redis.call('HDEL', search_keys, id)
  elseif new_keys then
    redis.call('HSET', search_keys, id, new_keys)
  end
  if redis.call('HEXISTS', player, 'status') == 0 then
    for key in own_keys() do
      redis.call('ZADD', names, 0, key .. ' ' .. id)
    end
  end
end
