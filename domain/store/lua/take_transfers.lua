-- Leases the games that have waited longest, by moving their times on. A lease is not worth a
-- write to disk: without it the game is simply due.
local ended_by, lease_end, count = unpack(ARGV)
redis.set_repl(redis.REPL_NONE)

local games = redis.call('ZRANGE', KEYS[1], '-inf', ended_by, 'BYSCORE', 'LIMIT', 0, count)
for _, game in ipairs(games) do
  redis.call('ZADD', KEYS[1], lease_end, game)
end
return games
