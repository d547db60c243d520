-- Takes a member of a due set for a while, by moving it into the future. Returns whether it was
-- due. A second key, if there is one, keeps the time at which it first was. A lease is not worth a
-- write to disk: without it the member is simply due.
local due, leases = unpack(KEYS)
local member, now, lease_end = ARGV[1], tonumber(ARGV[2]), ARGV[3]
redis.set_repl(redis.REPL_NONE)

local due_at = redis.call('ZSCORE', due, member)
if not due_at or tonumber(due_at) > now then
  return 0
end
redis.call('ZADD', due, lease_end, member)
if leases then
  redis.call('HSETNX', leases, member, due_at)
end
return 1
