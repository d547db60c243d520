-- Moves a game to the long lane, unless its log has moved on or it is there already.
local log, long_due = KEYS[1], KEYS[2]
local game, expected, now, channel, message = unpack(ARGV)

if log_version(log) ~= tonumber(expected) or redis.call('ZSCORE', long_due, game) then
  return
end
clear_work(game, unpack(KEYS, 2))
redis.call('ZADD', long_due, now, game)
redis.call('PUBLISH', channel, message)
