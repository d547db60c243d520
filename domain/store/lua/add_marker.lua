-- Marks a game that the archive has, unless Redis has its packed log. A stream gives way: only a
-- packed log moves, so Redis has gone back to a time before the game's end.
local log, marker = KEYS[1], ARGV[1]

local kind = redis.call('TYPE', log).ok
if kind == 'none' or kind == 'stream' then
  redis.call('SET', log, marker)
end
