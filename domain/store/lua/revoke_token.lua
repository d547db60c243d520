-- Ends a token, unless it is the last that can do everything for ever. Unused codes for devices
-- and apps end too, if this token could have asked for them.
local player, grants = unpack(KEYS)
local slot, channel = unpack(ARGV)

local revoked, another_is_full
for _, token in ipairs(tokens_of(player)) do
  if token.slot == slot then
    revoked = token
  elseif token.is_full then
    another_is_full = true
  end
end
if revoked and revoked.is_full then
  if not another_is_full then
    return 0
  end
  redis.call('HDEL', player, 'code')
  redis.call('DEL', grants)
end
remove_token(player, slot, channel)
return 1
