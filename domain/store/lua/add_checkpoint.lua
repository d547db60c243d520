-- Keeps a checkpoint that a reader has made, if the log still has the history that it read.
local log, checkpoints = unpack(KEYS)
local snapshot, expected_at, spacing = unpack(ARGV)

local seq = snapshot_seq(snapshot, '%d+')
local version, kind = log_version(log)
if seq < version and (is_packed(kind) or kind == 'stream' and logged_at(log, seq, expected_at)) then
  add_checkpoint(checkpoints, snapshot, tonumber(spacing))
end
