-- Makes a player's entries in the index of names again, and drops `entry` unless it is one of them.
local name, new_keys, entry = unpack(ARGV)

redis.call('ZREM', names, entry)
-- A rename since `name` was read has stored the right keys already.
index_name(redis.call('HGET', player, 'name') == name and new_keys)
