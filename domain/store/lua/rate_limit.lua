-- Takes one request from a token bucket of `size` requests that refills in `period` milliseconds.
-- Returns 0, or the milliseconds until a request is allowed.
-- `buckets` is a sorted set, scored by the time at which each bucket is full again. Keys that
-- expire would not do: Redis writes every expiry to disk, even that of a key that it never wrote.
local function spend(buckets, bucket, size, period)
  local now = clock_ms()
  local full_at = math.max(tonumber(redis.call('ZSCORE', buckets, bucket) or 0), now) + period / size
  if full_at - now > period + 0.01 then
    return math.ceil(full_at - now - period)
  end
  redis.set_repl(redis.REPL_NONE) -- Otherwise every read would wait for the disk.
  redis.call('ZADD', buckets, full_at, bucket)
  redis.call('ZREMRANGEBYSCORE', buckets, '-inf', now)
  return 0
end
