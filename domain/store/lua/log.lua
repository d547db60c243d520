-- A log is a stream whose ids are `SEQ-0`, or, once packed, a string that starts `LENGTH:`.

-- Returns the last seq (0 for no game) and the key's type.
local function log_version(key)
  local kind = redis.call('TYPE', key).ok
  if kind == 'stream' then
    return redis.call('XLEN', key), kind
  elseif kind == 'string' then
    return tonumber(string.match(redis.call('GETRANGE', key, 0, 15), '^%d+')), kind
  end
  return 0, kind
end

-- Returns the row at `seq`, and the mark of the append that starts there.
local function log_entry(key, seq)
  local fields = redis.call('XRANGE', key, seq, seq)[1][2]
  return fields[2], fields[4]
end
