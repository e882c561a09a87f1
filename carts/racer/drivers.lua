-- drivers: the player's buttons, and the computer's imitation of them.

function read_buttons(car)
 car.steer=tonum(btn(➡️))-tonum(btn(⬅️))
 car.throttle=btn(⬆️) or btn(🅾️)
 car.brake=btn(⬇️) or btn(❎)
end

-- the fastest speed that suits both this corner and the next.
function safe_speed(car)
 local limit=min(segment_at(car.z+2).limit,segment_at(car.z+10).limit)
 -- with road to spare on the outside, it can afford to slide
 local room=car.x*sgn(car.drift)>-1.6
 return limit*(room and max(car.power*daring,.9) or .92)
end

-- whether the road at x is free for so far ahead of a car.
function is_clear(car,x,reach)
 for other in all(cars) do
  local gap=gap_to(car,other)
  if gap>0 and gap<reach and abs(other.x-x)<car_width then return false end
 end
 return abs(x)<road_width-.3
end

-- passes on the nearer side if it is free, or else on the other.
function overtake(car,other)
 local step,reach=sgn(car.x-other.x)*1.4,gap_to(car,other)+1
 if not is_clear(car,other.x+step,reach) then step=-step end
 if is_clear(car,other.x+step,reach) then car.lane=other.x+step end
end

function autopilot(car)
 local limit,other=safe_speed(car),car.ahead
 if other then
  if not car.traffic then overtake(car,other) end
  if gap_to(car,other)<1.3+(car.speed-other.speed)*20 then
   limit=min(limit,other.speed)
  end
 end
 car.throttle=car.speed<limit
 car.brake=car.speed>limit+.015
 -- steer for the lane, plus enough to cancel the corner's pull
 car.steer=mid(-1,(car.lane-car.x)*1.2+car.drift/steering,1)
end
