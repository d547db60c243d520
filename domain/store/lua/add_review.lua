-- Keeps a game's first review. If the game is archived already, the review is due to follow it.
local log, review, transfers = unpack(KEYS)
local game, data = unpack(ARGV)

local _, kind = log_version(log)
if redis.call('SET', review, data, 'NX') and kind == 'marker' then
  redis.call('ZADD', transfers, 0, game)
end
