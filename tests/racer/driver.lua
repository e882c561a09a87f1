-- the buttons that a good driver would hold now, as btn()'s bits.
-- it asks the autopilot about a stand-in, so the game is not changed.
local stand_in=setmetatable({},{__index=function(_,key) return player[key] end})

function good_buttons()
 autopilot(stand_in)
 local want=stand_in.steer
 local turn=abs(want)>.3 and want*sgn(want)>player.wheel*sgn(want)-.1
 return (turn and (want<0 and 1 or 2) or 0)
  +(stand_in.brake and 8 or stand_in.throttle and 4 or 0)
end
