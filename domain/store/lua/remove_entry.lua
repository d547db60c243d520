-- Takes a member out of a list or a due set, unless its game has changed since the caller read it.
local index, log = unpack(KEYS)
local member, expected = ARGV[1], tonumber(ARGV[2])

if log_version(log) ~= expected then
  return 0
end
return redis.call('ZREM', index, member)
