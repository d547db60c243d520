-- Puts a whole log in place of one with `expected` events, and takes the game off the due sets.
-- The new log is `block`, or a draft of `parts` blocks or rows. With neither, the log stays.
-- A log that is then packed is due for the archive.
local log, draft, transfers = unpack(KEYS)
local game, expected, block, parts = ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])
local packed_at = ARGV[5]

local version, kind = log_version(log)
local draft_is_stream = redis.call('TYPE', draft).ok == 'stream'
local replaces = block ~= '' or parts > 0
-- A failover can lose part of a draft, and a call that is repeated finds none.
local is_whole = redis.call(draft_is_stream and 'XLEN' or 'LLEN', draft) == parts
local is_taken = kind == 'marker' or (version == 0 and kind ~= 'none')
if version ~= expected or not is_whole or (replaces and is_taken) then
  redis.call('UNLINK', draft)
  return 0
end
if replaces then
  redis.call('UNLINK', log)  -- SET and RENAME would free a long stream while everybody waits.
end
if block ~= '' then
  redis.call('SET', log, block)
elseif replaces then
  redis.call('RENAME', draft, log)
  redis.call('PERSIST', log)
end
if is_packed(select(2, log_version(log))) then
  redis.call('ZADD', transfers, 'NX', packed_at, game)
end
clear_work(game, unpack(KEYS, 4))
return 1
