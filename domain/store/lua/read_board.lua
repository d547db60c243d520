-- A slice of a board, and how the board has changed since the game at place `since` was rated.
-- The slice is wider on both sides by the number of competitors who have moved.
local order, board, shifts = unpack(KEYS)
local variant, start, count, since = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]

local latest = redis.call('ZRANGE', order, -1, -1, 'WITHSCORES')[2] or '0'
local moved, seen = {}, {}
local after = '(' .. (since == '' and latest or since)
for _, shift in ipairs(redis.call('ZRANGE', shifts, after, '+inf', 'BYSCORE')) do
  local its_variant, name, old_score = string.match(shift, '^%d+ (%S+) (%S+) (%S+)$')
  if its_variant == variant and not seen[name] then
    seen[name] = true
    moved[#moved + 1] = {name, old_score, redis.call('ZSCORE', board, name)}
  end
end
local first = math.max(start - #moved, 0)
local slice = redis.call('ZRANGE', board, first, start + count + #moved - 1, 'REV', 'WITHSCORES')
return {latest, first, slice, moved}
