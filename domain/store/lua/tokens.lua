-- A token's slot in its player's hash: see tokens.py. The first token has no `about`.
local function token_in(slot, about)
  local created_at, label, scopes, expires_at, client_id = unpack(cjson.decode(about or '[0]'))
  local token = {slot = slot, created_at = created_at, label = label, expires_at = math.huge}
  if type(expires_at) == 'number' then
    token.expires_at = expires_at
  end
  token.of_an_app = type(client_id) == 'string'
  token.has_account = not scopes or string.find(table.concat(scopes, ' '), 'account') ~= nil
  token.is_full = token.has_account and token.expires_at == math.huge
  return token
end

-- Oldest first.
local function tokens_of(player)
  local tokens = {}
  for _, field in ipairs(redis.call('HKEYS', player)) do
    local slot = string.match(field, '^token(.*)')
    if slot then
      table.insert(tokens, token_in(slot, redis.call('HGET', player, 'about' .. slot)))
    end
  end
  table.sort(tokens, function(a, b) return a.created_at < b.created_at end)
  return tokens
end

-- Whether this slot is that of the token which a code gives.
local function is_given_by(code_hash, slot)
  return code_hash and slot == ':' .. string.sub(code_hash, 1, 16)
end

local function remove_token(player, slot, channel)
  redis.call('HDEL', player, 'token' .. slot, 'next_token' .. slot, 'about' .. slot)
  if is_given_by(redis.call('HGET', player, 'recovery'), slot) then
    redis.call('HDEL', player, 'recovery')
  end
  redis.call('PUBLISH', channel, '')
end
