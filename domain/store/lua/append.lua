-- The one write to a game: runs a list of commands, if the log is as the writer expects. A script
-- keeps its earlier writes after an error, so every check comes before the first write.
local log = KEYS[1]
local expected, expected_at, mark, buckets, request, now = unpack(ARGV, 1, 6)
expected = tonumber(expected)

local version, kind = log_version(log)
if version ~= expected then
  -- The client may be repeating a call whose reply it lost. Each call has a random mark.
  local repeated = mark ~= '' and kind == 'stream' and version > expected
    and select(2, log_entry(log, expected + 1)) == mark
  return repeated and 'appended' or 'conflict'
end
if kind == 'stream' and not logged_at(log, version, expected_at) then
  return 'conflict'
end
-- The keys after the log are those that may hold this request's receipt: see receipts.py.
for index = 2, 1 + buckets do
  local receipt = redis.call('HGET', KEYS[index], request)
  if receipt and struct.unpack('>I4', receipt) > tonumber(now) then
    return 'conflict'
  end
end

-- Each command follows the number of its words.
local at = 7
while ARGV[at] do
  local last = at + ARGV[at]
  redis.call(unpack(ARGV, at + 1, last))
  at = last + 1
end
return 'appended'
