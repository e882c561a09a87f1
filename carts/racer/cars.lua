-- cars: one set of physics for the player, the rivals and the traffic.
-- a driver only sets car.steer (-1 to 1), car.throttle and car.brake.

function add_car(name,power,paint,x,z)
 return add(cars,{
  name=name,power=power,paint=paints[paint],
  x=x,z=z%#track,lane=x,lap=0,
  speed=0,steer=0,wheel=0,drift=0,
  ease=1,draft=0,damage=0,spin=0,
 })
end

function hurt(car,amount)
 car.damage=mid(car.damage+amount,1)
end

function change_speed(car)
 local speed=car.speed
 local top=top_speed*car.power*car.ease*(1-car.damage*damage_drag)
  +car.draft*draft_gain
 if car.off_road then
  top=min(top,grass_speed)
  if speed>top then speed-=grass_drag end
  hurt(car,grass_damage*speed/grass_speed)
 end
 if car.brake then
  speed-=braking
 elseif car.throttle and speed<=top and car.spin==0 then
  speed=min(speed+acceleration*(1.2-speed/top),top)
 else
  speed-=coasting
 end
 car.speed=max(speed)
end

function change_lane(car,seg)
 car.wheel+=mid(-wheel_rate,car.steer-car.wheel,wheel_rate)
 car.drift=seg.turn*car.speed*pull*car.speed
 car.x+=car.wheel*steering*min(car.speed*8,1)-car.drift
 if car.spin>0 then
  -- a crash throws the car back towards the road
  car.spin-=1
  if abs(car.x)>lane_width then car.x-=sgn(car.x)*.07 end
 end
 car.x=mid(-verge_width,car.x,verge_width)
 car.off_road=abs(car.x)>road_width and not seg.tunnel
 car.skid=car.drift*car.wheel>steering*.85
  or car.brake and car.speed>.2
end

function crash(car)
 if car.spin>0 then return end
 hurt(car,car.speed*crash_damage)
 car.speed*=.3
 car.spin=36
 impact(car,sfx_crash,14)
end

function hit_scenery(car,seg)
 local out=abs(car.x)+car_width/2
 if seg.tunnel and out>tunnel_width then
  if out>tunnel_width+.4 then crash(car) end
  car.x=sgn(car.x)*(tunnel_width-car_width/2-.1)
  car.speed*=.92
  hurt(car,car.speed*.02)
  impact(car,sfx_bump,3)
 elseif car.off_road then
  for prop in all(seg.props) do
   local solid=prop.pic and prop.pic.solid or 0
   if solid>0 and abs(car.x-prop.x)<solid+car_width/2 then
    crash(car)
   end
  end
 end
end

-- the car behind loses speed, and both are knocked aside.
function bump(car,other)
 local push=sgn(car.x-other.x)*.08
 car.x+=push
 other.x-=push
 local closing=car.speed-other.speed
 if closing>0 then
  hurt(car,closing*bump_damage)
  car.speed=other.speed*.92
  other.speed+=closing/4
  impact(car,sfx_bump,4+closing*30)
  impact(other,sfx_bump,4)
 end
end

-- finds the nearest car in this one's way, and rides its slipstream.
function look_ahead(car)
 local nearest=draft_length
 car.ahead=nil
 for other in all(cars) do
  if abs(other.x-car.x)<car_width and other!=car then
   local gap=gap_to(car,other)
   if gap<nearest then nearest,car.ahead=gap,other end
  end
 end
 if nearest<car_length then bump(car,car.ahead) end
 -- traffic would bunch into walls if it gained on the car ahead
 local towed=car.ahead and not car.traffic
 car.draft=mid(car.draft+(towed and .03 or -.012),1)
end

function move_car(car)
 local seg=segment_at(car.z)
 look_ahead(car)
 change_lane(car,seg)
 change_speed(car)
 hit_scenery(car,seg)
 car.z+=car.speed
 if car.z>=#track then
  car.z-=#track
  if not endless then finish_lap(car) end
 end
end
