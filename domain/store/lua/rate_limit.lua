-- A rate limit as a bucket of `size` requests that fills again in `period` milliseconds. The key
-- holds the time at which it is full. Returns 0, or the milliseconds until a request is allowed.
local function spend(key, size, period)
  local clock = redis.call('TIME')
  local now = clock[1] * 1000 + clock[2] / 1000
  local full_at = math.max(tonumber(redis.call('GET', key) or 0), now) + period / size
  if full_at - now > period + 0.01 then
    return math.ceil(full_at - now - period)
  end
  redis.set_repl(redis.REPL_NONE) -- Otherwise every read would wait for the disk.
  redis.call('SET', key, string.format('%.3f', full_at), 'PX', math.ceil(full_at - now))
  return 0
end
