-- Ends a delivery. If the webhook has been replaced meanwhile, the lease just runs out.
local player, notices, due = unpack(KEYS)
local player_id, lease, due_at, secret, delivered = unpack(ARGV, 1, 5)

redis.call('ZREM', notices, delivered)
local is_current = redis.call('HGET', player, 'webhook_secret') == secret
if is_current and tonumber(redis.call('ZSCORE', due, player_id)) == tonumber(lease) then
  set_fields(player, 6)
  redis.call('ZADD', due, due_at, player_id)
end
