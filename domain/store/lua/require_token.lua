-- Goes before append.lua, and takes its own keys and arguments from the end: see known_tokens.py.
local buckets, player = table.remove(KEYS), table.remove(KEYS)
local field, hash, name, bucket, size, period = unpack(ARGV, #ARGV - 5)
for _ = 1, 6 do
  table.remove(ARGV)
end

local stored = redis.call('HMGET', player, field, 'name', 'status')
if stored[1] ~= hash or stored[2] ~= name or stored[3] then
  return 'conflict'
end
if size ~= '0' and spend(buckets, bucket, tonumber(size), tonumber(period)) > 0 then
  return 'conflict'
end
redis.set_repl(redis.REPL_ALL) -- `spend` has turned it off, and the append must reach the disk.
