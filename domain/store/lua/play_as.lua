-- Notes a name under which a player plays, after their earlier ones, and gives their salt.
-- That is empty for a deleted player, and missing where there never was an account.
local player, name, most = KEYS[1], ARGV[1], tonumber(ARGV[2])

local salt, stored, status = unpack(redis.call('HMGET', player, 'salt', 'played_as', 'status'))
if not salt then
  return status and ''
end
local names = {}
for earlier in string.gmatch(stored or '', '[^\n]+') do
  if earlier ~= name then
    table.insert(names, earlier)
  end
end
table.insert(names, name)
local kept = table.concat(names, '\n', math.max(#names - most + 1, 1))
if kept ~= stored then
  redis.call('HSET', player, 'played_as', kept)
end
return salt
