-- Keeps a grant until its app comes for the token. Too many unused ones are all dropped.
local grants = KEYS[1]
local code_hash, grant, most, seconds = unpack(ARGV)

if redis.call('HLEN', grants) >= tonumber(most) then
  redis.call('DEL', grants)
end
redis.call('HSET', grants, code_hash, grant)
redis.call('EXPIRE', grants, seconds)
