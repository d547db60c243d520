-- Notes that an API process is answering, and logs any gap in its beats as an outage.
-- Beats stay out of the append-only file, but for one now and then: after a restart of Redis,
-- that one says roughly when the outage began.
local beats, outages = KEYS[1], KEYS[2]
local process = ARGV[1]
local longest_gap, forget_after, persist_every, most_outages =
  tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])
local now = math.floor(clock_ms())

local function log_outage(from)
  redis.call('ZADD', outages, now, string.format('%d %d', from, now))
  redis.call('ZREMRANGEBYRANK', outages, 0, -most_outages - 1)
end

local last, latest = {}, 0
local stored = redis.call('HGETALL', beats)
for index = 1, #stored, 2 do
  last[stored[index]] = tonumber(stored[index + 1])
  latest = math.max(latest, last[stored[index]])
end

local own = last[process]
if now - latest > longest_gap then -- No process was answering.
  log_outage(latest)
  redis.call('DEL', beats)
  own = nil
else
  for other, at in pairs(last) do
    if now - at > (other == process and longest_gap or forget_after) then
      log_outage(at)
      redis.call('HDEL', beats, other)
    end
  end
end

if own and math.floor(own / persist_every) == math.floor(now / persist_every) then
  redis.set_repl(redis.REPL_NONE)
end
redis.call('HSET', beats, process, string.format('%d', now))
