-- Whether a player has a webhook that is not switched off, and is neither banned nor deleted.
local function gets_notices(player)
  local url, gone, status =
    unpack(redis.call('HMGET', player, 'webhook_url', 'webhook_gone', 'status'))
  return url and not gone and not status
end
