-- Records that a game is yet to move to the archive, if its log is packed.
local log, transfers = unpack(KEYS)

local is_readable, _, kind = pcall(log_version, log)
if is_readable and is_packed(kind) then
  redis.call('ZADD', transfers, 'NX', 0, ARGV[1])
end
