-- A log is a stream whose ids are `SEQ-0`. Once packed it is a list of blocks, or a string if
-- there is only one. A block starts with `LAST_SEQ:`. Once archived it is a marker: see
-- archiving.py.

-- Returns the last seq (0 for no game), and the key's type or 'marker'.
local function log_version(key)
  local kind = redis.call('TYPE', key).ok
  if kind == 'stream' then
    return redis.call('XLEN', key), kind
  elseif kind == 'string' then
    local start = redis.call('GETRANGE', key, 0, 15)
    return tonumber(string.match(start, '^%d+')), string.find(start, '^%d+%-?$') and 'marker' or kind
  elseif kind == 'list' then
    return tonumber(string.match(redis.call('LINDEX', key, -1), '^%d+')), kind
  end
  return 0, kind
end

-- Whether Redis holds a packed log.
local function is_packed(kind)
  return kind == 'string' or kind == 'list'
end

-- Returns the row at `seq`, and the mark of the append that starts there.
local function log_entry(key, seq)
  local fields = redis.call('XRANGE', key, seq, seq)[1][2]
  return fields[2], fields[4]
end

-- After a failover a stream can have the expected length and yet be another history. This compares
-- the time of an event, given as the bytes that stand for it in the row.
local function logged_at(key, seq, packed_time)
  return string.find(log_entry(key, seq), packed_time, 1, true)
end
