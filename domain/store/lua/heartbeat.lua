-- Says that a process is alive, without a write to disk.
redis.set_repl(redis.REPL_NONE)
return redis.call('SET', KEYS[1], 1, 'PX', ARGV[1])
