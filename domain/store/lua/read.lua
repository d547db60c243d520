-- Reads `count` rows after `after`, or with a snapshot format, after the last snapshot before
-- `up_to`. Returns the fields of `_Reply` in log_reader.py.
local log, snapshot_key, checkpoints = unpack(KEYS)
local after, count, up_to = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local block_size, format = tonumber(ARGV[4]), ARGV[5]

local version, kind = log_version(log)
if kind == 'marker' then
  return {version, kind, after, after, {redis.call('GET', log)}, false, false}
end
up_to = math.min(up_to, version)
if after >= up_to then
  return {version, kind, after, after, {}, false, false}
end

local snapshot = false
if format ~= '' then
  local function try(candidate)
    local seq = snapshot_seq(candidate, format)
    if seq and seq > after and seq < up_to then
      snapshot, after = candidate, seq
    end
  end
  try(redis.call('GET', snapshot_key))
  if not snapshot then
    try(checkpoint_before(checkpoints, up_to))
  end
end
count = math.min(count, up_to - after)

if kind == 'string' then
  return {version, kind, after, 0, {redis.call('GET', log)}, snapshot, false}
elseif kind == 'list' then
  local first, last = math.floor(after / block_size), math.floor((after + count - 1) / block_size)
  local blocks = redis.call('LRANGE', log, first, last)
  local start = snapshot and redis.call('LINDEX', log, 0)
  return {version, kind, after, first * block_size, blocks, snapshot, start}
end
local rows = {}
for index, entry in ipairs(redis.call('XRANGE', log, after + 1, '+', 'COUNT', count)) do
  rows[index] = entry[2][2]
end
local start = snapshot and (log_entry(log, 1))
return {version, kind, after, after, {#rows, table.concat(rows)}, snapshot, start}
