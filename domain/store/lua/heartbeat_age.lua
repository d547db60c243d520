-- The milliseconds since a heartbeat, by the clock that noted it.
local clock = redis.call('TIME')
return clock[1] * 1000 + math.floor(clock[2] / 1000) - (redis.call('GET', KEYS[1]) or 0)
