-- Redis's time in milliseconds, with a fraction.
local function clock_ms()
  local seconds, microseconds = unpack(redis.call('TIME'))
  return seconds * 1000 + microseconds / 1000
end
