-- Puts a player in the queue, or keeps them there, and matches them if a pool has enough players.
-- Returns their match as JSON, if they have one.
local player, terms, seats, game, is_renewal, spent, keep_place, lapse_ms, remember_ms =
  unpack(ARGV)
local pools = {unpack(ARGV, 10)}
local now = math.floor(clock_ms())

local function save(id, seek)
  redis.call('HSET', seekers, id, cjson.encode(seek))
  redis.call('ZADD', expiry, now + remember_ms, id)
end

-- The longest waiting of a pool, if they are enough. Those who have lapsed leave the queue.
local function table_from(pool)
  local found, from = {}, '[' .. pool .. ':'
  while #found < tonumber(seats) do
    local member = redis.call('ZRANGE', queue, from, '(' .. pool .. ';', 'BYLEX', 'LIMIT', 0, 1)[1]
    if not member then
      return nil
    end
    local id = string.sub(member, -16)
    local seek = load_seek(id)
    if seek.lapses_at > now then
      found[#found + 1] = id
    else
      leave_queue(id, seek)
    end
    from = '(' .. member
  end
  return found
end

for _, id in ipairs(redis.call('ZRANGE', expiry, 0, now, 'BYSCORE', 'LIMIT', 0, 16)) do
  forget_seek(id)
end

local old = load_seek(player)
if old and old.match and old.match.game ~= spent then
  return cjson.encode(old.match)
end
local is_same = old and old.terms == terms
if is_renewal == '1' and not is_same then
  return false
end
if is_renewal == '1' then
  pools = old.pools or pools -- A later request may have asked for other company.
end
leave_queue(player, old)
local keeps_place = is_same and (not old.match or keep_place == '1')
local since = keeps_place and old.since or string.format('%.0f', clock_ms() * 1000)
save(player, {terms = terms, pools = pools, since = since, lapses_at = now + lapse_ms})
for _, pool in ipairs(pools) do
  redis.call('ZADD', queue, 0, pool .. ':' .. since .. ':' .. player)
end

-- No pool had enough players before this call, so any table that is found now has this player.
for _, pool in ipairs(pools) do
  local players = table_from(pool)
  if players then
    local match = {game = game, terms = terms, players = players}
    for _, id in ipairs(players) do
      local seek = load_seek(id)
      leave_queue(id, seek)
      save(id, {terms = terms, since = seek.since, match = match})
    end
    return cjson.encode(match)
  end
end
return false
