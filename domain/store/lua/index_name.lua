-- Makes a player's entries in the index of names again, and drops `entry` unless it is one of them.
local player, names = unpack(KEYS)
local name, search_keys, entry = unpack(ARGV)

redis.call('ZREM', names, entry)
unlist_name(player, names)
-- A rename since `name` was read has stored the right keys already.
if redis.call('HGET', player, 'name') == name then
  redis.call('HSET', player, 'search_keys', search_keys)
end
list_name(player, names)
