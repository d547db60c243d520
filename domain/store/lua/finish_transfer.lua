-- Puts a marker in place of a game that the archive has, unless its log has changed.
local log, snapshot, checkpoints, transfers = unpack(KEYS)
local game, expected, marker = ARGV[1], tonumber(ARGV[2]), ARGV[3]

local version, kind = log_version(log)
if version ~= expected or not is_packed(kind) then
  return 0
end
redis.call('UNLINK', log, snapshot, checkpoints)
redis.call('SET', log, marker)
redis.call('ZREM', transfers, game)
clear_work(game, unpack(KEYS, 5))
return 1
