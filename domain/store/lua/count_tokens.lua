local function count_tokens(player)
  local count = 0
  for _, field in ipairs(redis.call('HKEYS', player)) do
    count = count + (string.find(field, '^token') and 1 or 0)
  end
  return count
end
