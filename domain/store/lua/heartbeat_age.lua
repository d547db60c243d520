-- The milliseconds since a heartbeat, by the clock that noted it.
return math.floor(clock_ms()) - (redis.call('GET', KEYS[1]) or 0)
