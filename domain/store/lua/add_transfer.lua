-- Records that a game is yet to move to the archive, if Redis has its packed log or its review.
local log, review, transfers = unpack(KEYS)

local is_readable, _, kind = pcall(log_version, log)
if is_readable and (is_packed(kind) or kind == 'marker' and redis.call('EXISTS', review) == 1) then
  redis.call('ZADD', transfers, 'NX', 0, ARGV[1])
end
