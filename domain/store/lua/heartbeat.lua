-- Notes the time at which a process was alive, without a write to disk. The key does not expire,
-- because Redis would write that to disk.
redis.set_repl(redis.REPL_NONE)
return redis.call('SET', KEYS[1], math.floor(clock_ms()))
