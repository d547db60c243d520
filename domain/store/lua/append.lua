-- The one write to a game: its events, and all that follows from them. A script keeps its earlier
-- writes after an error, so every check comes before the first write.
local FIXED_KEYS, FIXED_ARGS = 8, 15
local OUTBOX_SIZE = 10000
local log, snapshot_key, checkpoints, due = unpack(KEYS, 1, 4)
local game, expected, expected_at, mark, snapshot, spacing, request, receipt, receipt_seconds,
  due_at, game_channel, message, work_channel, work, row_count = unpack(ARGV, 1, FIXED_ARGS)
expected, row_count = tonumber(expected), tonumber(row_count)
local list_count = #ARGV - FIXED_ARGS - row_count

-- The keys after the lists are those that may hold this request's receipt: see receipts.py.
local function has_receipt()
  local first = FIXED_KEYS + list_count + 1
  local now = struct.unpack('>I4', receipt) - receipt_seconds
  for index = first + 1, #KEYS do
    local stored = redis.call('HGET', KEYS[index], request)
    if stored and struct.unpack('>I4', stored) > now then
      return true
    end
  end
  return redis.call('EXISTS', KEYS[first]) == 1
end

local version, kind = log_version(log)
if version ~= expected then
  -- The client may be repeating a call whose reply it lost. Each call has a random mark.
  local repeated = kind == 'stream' and version > expected
    and select(2, log_entry(log, expected + 1)) == mark
  return repeated and 'appended' or 'conflict'
end
if kind == 'stream' and not logged_at(log, version, expected_at) then
  return 'conflict'
end
if receipt ~= '' and has_receipt() then
  return 'conflict'
end

for index = 1, row_count do
  local row = ARGV[FIXED_ARGS + index]
  redis.call('XADD', log, (version + index) .. '-0', 'e', row, 'm', index == 1 and mark or '')
end
if snapshot ~= '' then
  redis.call('SET', snapshot_key, snapshot)
  add_checkpoint(checkpoints, snapshot, tonumber(spacing))
end
if receipt ~= '' then
  redis.call('HSET', KEYS[#KEYS], request, receipt)
  redis.call('EXPIRE', KEYS[#KEYS], receipt_seconds)
end

-- Each list's argument is a member, after + to add it or - to remove it.
-- After > it is a notice, and the key is the outbox.
for index = 1, list_count do
  local list, change = KEYS[FIXED_KEYS + index], ARGV[FIXED_ARGS + row_count + index]
  local sign = string.sub(change, 1, 1)
  if sign == '-' then
    redis.call('ZREM', list, string.sub(change, 2))
  else
    redis.call('ZADD', list, 0, string.sub(change, 2))
  end
  if sign == '>' then
    redis.call('ZREMRANGEBYRANK', list, 0, -OUTBOX_SIZE - 1)
  end
end

if due_at ~= '' then
  clear_work(game, unpack(KEYS, 4, FIXED_KEYS))
  redis.call('ZADD', due, due_at, game)
end
if message ~= '' then
  redis.call('PUBLISH', game_channel, message)
end
if work ~= '' then
  redis.call('PUBLISH', work_channel, work)
end
return 'appended'
