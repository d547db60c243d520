-- A game's checkpoints are a sorted set of snapshots, scored by seq. A snapshot starts with
-- `FORMAT:SEQ:`.

-- Returns the seq of a snapshot, or nil if there is none or it has another format.
local function snapshot_seq(snapshot, format)
  return snapshot and tonumber(string.match(snapshot, '^' .. format .. ':(%d+):'))
end

-- Returns the last checkpoint before `seq`, if there is one.
local function checkpoint_before(key, seq)
  return redis.call('ZRANGE', key, '(' .. seq, 0, 'BYSCORE', 'REV', 'LIMIT', 0, 1)[1]
end

local function add_checkpoint(key, snapshot, spacing)
  local format = string.match(snapshot, '^%d+')
  local seq = snapshot_seq(snapshot, format)
  if seq < spacing then
    return
  end
  local any = redis.call('ZRANGE', key, 0, 0)[1]
  if any and not snapshot_seq(any, format) then
    redis.call('UNLINK', key)
  end
  if seq - (snapshot_seq(checkpoint_before(key, seq + 1), format) or 0) >= spacing then
    redis.call('ZADD', key, seq, snapshot)
  end
end
