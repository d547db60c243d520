-- The seeks that could be matched now, out of the first `most` places in the queue.
-- Returns the player, the terms and the pool of each.
local most, now = tonumber(ARGV[1]), clock_ms()

local found = {}
for _, member in ipairs(redis.call('ZRANGE', queue, 0, most - 1)) do
  local pool, player = string.match(member, '^(.+):.+:(.+)$')
  local seek = load_seek(player)
  if seek.lapses_at > now then
    found[#found + 1] = {player, seek.terms, pool}
  end
end
return found
