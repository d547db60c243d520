-- Puts a marker in place of a game that the archive has, unless its log has changed. If a review
-- has come that the archive lacks, the transfer stays pending.
local log, snapshot, checkpoints, review, transfers = unpack(KEYS)
local game, expected, marker, has_review = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4] == '1'

local version, kind = log_version(log)
if version ~= expected or kind == 'stream' then
  return 0
end
redis.call('UNLINK', log, snapshot, checkpoints)
redis.call('SET', log, marker)
if has_review or redis.call('EXISTS', review) == 0 then
  redis.call('UNLINK', review)
  redis.call('ZREM', transfers, game)
end
clear_work(game, unpack(KEYS, 6))
return 1
