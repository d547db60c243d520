-- Forgets a game's pending work. The keys are those of `work_keys` in due.py.
local function clear_work(game, due, second_due, third_due, leases, failures)
  for _, key in ipairs({due, second_due, third_due}) do
    redis.call('ZREM', key, game)
  end
  redis.call('HDEL', leases, game)
  redis.call('HDEL', failures, game)
end
