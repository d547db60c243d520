-- Marks a game that the archive has, unless Redis has its packed log. Only a packed log moves, so
-- a live log here is stale: overwrite it.
local log, marker = KEYS[1], ARGV[1]

local kind = redis.call('TYPE', log).ok
if kind == 'none' or kind == 'stream' then
  redis.call('SET', log, marker)
end
