-- Adds a token, and removes those that have expired. If a code pays for it, that has to be valid,
-- and the token takes the place of any that the code gave before.
local player, grants = unpack(KEYS)
local slot, hash, about, most, now, channel, kind, code = unpack(ARGV)

local function is_paid_for()
  if kind == 'grant' then
    return redis.call('HEXISTS', grants, code) == 1
  end
  return kind == '' or string.sub(redis.call('HGET', player, kind) or '', 1, #code) == code
end

local name, status, earlier = unpack(redis.call('HMGET', player, 'name', 'status', 'token' .. slot))
if earlier == hash then
  return 'added'
end
if not name or status or not is_paid_for() then
  return 'refused'
end

-- Apps have a limit of their own, so that they cannot take the room for the player's devices.
local new, rivals, namesake = token_in(slot, about), {}, nil
for _, token in ipairs(tokens_of(player)) do
  if token.expires_at <= tonumber(now) then
    remove_token(player, token.slot, channel)
  elseif token.of_an_app == new.of_an_app and token.slot ~= slot then
    table.insert(rivals, token)
    namesake = namesake or (token.label == new.label and token)
  end
end
if #rivals >= tonumber(most) then
  -- Whoever recovers an account, or signs in to an app, has no token with which to make room.
  if kind ~= 'recovery' and kind ~= 'grant' then
    return 'full'
  end
  remove_token(player, (namesake or rivals[1]).slot, channel)
end
redis.call('HSET', player, 'token' .. slot, hash, 'about' .. slot, about)
redis.call('HDEL', grants, code)
return 'added'
