-- Takes due games for a while, by moving them into the future. Returns them, and when the next
-- game is due. A lease is not worth a write to disk: without it the game is simply due.
local due, leases = KEYS[1], KEYS[2]
local now, lease_end, count = ARGV[1], ARGV[2], ARGV[3]
redis.set_repl(redis.REPL_NONE)

local games = {}
local found = redis.call('ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', 0, count, 'WITHSCORES')
for index = 1, #found, 2 do
  games[#games + 1] = found[index]
  redis.call('ZADD', due, lease_end, found[index])
  redis.call('HSETNX', leases, found[index], found[index + 1])
end
return {games, redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2] or false}
