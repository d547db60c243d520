-- Reads up to `count` rows after `after`, or after the snapshot if one is wanted and fits.
-- Returns the version, the seq that the rows follow, their number (-1 for a whole packed log),
-- the rows, and, if it was used, the snapshot and the first row of the log.
local log, snapshot_key = KEYS[1], KEYS[2]
local after, count, snapshot_format, up_to = tonumber(ARGV[1]), ARGV[2], ARGV[3], tonumber(ARGV[4])

local version, kind = log_version(log)
if after >= version then
  return {version, after, 0, '', false, false}
end

local snapshot = snapshot_format ~= '' and redis.call('GET', snapshot_key)
local taken_at = snapshot and tonumber(string.match(snapshot, '^' .. snapshot_format .. ':(%d+):'))
if taken_at and taken_at < math.min(version, up_to) then
  after = taken_at
else
  snapshot = false
end

if kind == 'string' then
  return {version, after, -1, redis.call('GET', log), snapshot, false}
end
local rows = {}
for index, entry in ipairs(redis.call('XRANGE', log, after + 1, '+', 'COUNT', count)) do
  rows[index] = entry[2][2]
end
return {version, after, #rows, table.concat(rows), snapshot, snapshot and (log_entry(log, 1))}
