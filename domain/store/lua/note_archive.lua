-- Sets a field, and returns what it then holds. It is a script so that it can run on a Redis that
-- is out of memory, which the archive is there to relieve.
local command, field, value = unpack(ARGV)

redis.call(command, KEYS[1], field, value)
return redis.call('HGET', KEYS[1], field)
