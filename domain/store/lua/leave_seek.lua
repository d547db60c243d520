-- Takes a player out of the queue. Unless they withdraw, their place is remembered.
-- Returns their match as JSON, if they have one.
local player, withdraws = ARGV[1], ARGV[2] == '1'

local seek = load_seek(player)
if withdraws then
  forget_seek(player)
else
  leave_queue(player, seek)
end
return seek and seek.match and cjson.encode(seek.match) or false
