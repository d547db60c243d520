-- Charges an account, unless that would take it over `limit`. Returns 1 if it was charged.
-- The hash has the bytes of each game in play under its id, and all others under their hour.
local usage = KEYS[1]
local game, held, spent, limit, live_seconds = unpack(ARGV)
local HOUR = 3600
local hour = math.floor(clock_ms() / 1000 / HOUR)

local total, holds_games, stored = held + spent, held ~= '0', redis.call('HGETALL', usage)
for index = 1, #stored, 2 do
  local field, bytes = stored[index], stored[index + 1]
  local is_game = #field == 16
  if not is_game and tonumber(field) < hour - 24 then
    redis.call('HDEL', usage, field)
  elseif field ~= game then
    total, holds_games = total + bytes, holds_games or is_game
  end
end
if limit ~= '' and total > tonumber(limit) then
  return 0
end
if held ~= '0' then
  redis.call('HSET', usage, game, held)
else
  redis.call('HDEL', usage, game)
end
if spent ~= '0' then
  redis.call('HINCRBY', usage, hour, spent)
end
redis.call('EXPIRE', usage, holds_games and live_seconds or 25 * HOUR)
return 1
