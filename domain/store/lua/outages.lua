-- Returns Redis's time, each API process's last beat, and the outages of the last ARGV[1] ms.
local beats, outages = KEYS[1], KEYS[2]
local now = math.floor(clock_ms())
local since = string.format('%d', now - ARGV[1])
return {now, redis.call('HVALS', beats), redis.call('ZRANGE', outages, since, '+inf', 'BYSCORE')}
