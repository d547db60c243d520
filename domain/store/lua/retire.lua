-- Puts a whole log in place of one with `expected` events, and takes the game off the due sets.
-- The new log is `block`, or a draft of `parts` blocks or rows. With neither, the log stays.
local log, draft = KEYS[1], KEYS[2]
local game, expected, block, parts = ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])

local version, kind = log_version(log)
local draft_is_stream = redis.call('TYPE', draft).ok == 'stream'
local replaces = block ~= '' or parts > 0
-- A failover can lose part of a draft, and a call that is repeated finds none.
local is_whole = redis.call(draft_is_stream and 'XLEN' or 'LLEN', draft) == parts
if version ~= expected or not is_whole or (replaces and version == 0 and kind ~= 'none') then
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
clear_work(game, unpack(KEYS, 3))
return 1
