-- `seekers` has each player's seek as JSON. While it waits, it is also in `queue` once for each
-- of its pools, as `POOL:SINCE:PLAYER`, so that a pool is a range with the longest waiting first.
local seekers, queue, expiry = unpack(KEYS)

local function load_seek(player)
  local stored = redis.call('HGET', seekers, player)
  return stored and cjson.decode(stored)
end

local function leave_queue(player, seek)
  for _, pool in ipairs(seek and seek.pools or {}) do
    redis.call('ZREM', queue, pool .. ':' .. seek.since .. ':' .. player)
  end
end

local function forget_seek(player)
  leave_queue(player, load_seek(player))
  redis.call('HDEL', seekers, player)
  redis.call('ZREM', expiry, player)
end
