-- Marks a game as being worked on by one long job, and extends its lease. A claim is `JOB UNTIL`.
-- Like a lease, it is not written to disk.
local due, claims = unpack(KEYS)
local game, job, now, lease_end = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
redis.set_repl(redis.REPL_NONE)

local holder, held_until = string.match(redis.call('HGET', claims, game) or '', '^(%w+) (%d+)')
if holder and holder ~= job then
  if tonumber(held_until) > now then
    return 'taken'
  end
  redis.call('HDEL', claims, game)
  return 'lapsed'
end
redis.call('HSET', claims, game, job .. ' ' .. lease_end)
redis.call('ZADD', due, 'XX', 'GT', lease_end, game)
return 'held'
