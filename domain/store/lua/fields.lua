-- Sets the fields that ARGV names from `first` on, each followed by its value. An empty value
-- removes its field.
local function set_fields(hash, first)
  for index = first, #ARGV, 2 do
    if ARGV[index + 1] == '' then
      redis.call('HDEL', hash, ARGV[index])
    else
      redis.call('HSET', hash, ARGV[index], ARGV[index + 1])
    end
  end
end
