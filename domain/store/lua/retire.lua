-- The last write to a finished game: its stream becomes one packed value, and it is due no more.
local log, due, other_due, leases, failures = unpack(KEYS)
local game, expected, packed = ARGV[1], tonumber(ARGV[2]), ARGV[3]

if log_version(log) ~= expected then
  return 0
end
if packed ~= '' then
  redis.call('SET', log, packed)
end
redis.call('ZREM', due, game)
redis.call('ZREM', other_due, game)
redis.call('HDEL', leases, game)
redis.call('HDEL', failures, game)
return 1
