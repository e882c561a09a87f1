-- endless: the track is a short loop, relaid just ahead of the car,
-- so no position ever grows. it borrows corners from each course in
-- turn, and changes landscape deep inside a tunnel.

loop_length=240 -- a multiple of every stripe's length
stage_tunnel=split"110,1,0,tunnel"

function start_endless()
 track=new_track()
 -- it starts as a copy of the first course
 for i=0,loop_length-1 do track[i+1]=course.track[i%#course.track+1] end
 track.laid=view_length+8
 track.turn,track.pitch=track[track.laid].turn,track[track.laid].pitch
 corner,corner_step=rnd(course.corners),0
 laying,stage_left=1,stage_length
 stage,distance=1,0
 player=add_car("you",1,1,0,2)
 for i=1,7 do
  local car=add_car("",traffic_power,i+1,(i%3-1)*lane_width,i*traffic_gap)
  car.traffic,car.truck=true,i%3==1
 end
end

function next_corner()
 corner_step=0
 if stage_left>0 then
  corner=rnd(courses[laying].corners)
 else
  corner,stage_left=stage_tunnel,stage_length
  laying=laying%#courses+1
 end
end

function extend_road()
 if corner_step>=corner[1] then next_corner() end
 corner_step+=1
 stage_left-=1
 track.laid%=loop_length
 local seg=lay_segment(track,corner,corner_step)
 if corner==stage_tunnel and corner_step==view_length then
  seg.course=courses[laying]
 end
end

-- brings a car that is out of sight back in at the far end of the
-- view, unless another is there already.
function recycle(car)
 local room=max(traffic_gap+1-stage,least_traffic_gap)
 for other in all(cars) do
  if abs(gap_to(player,other)-view_length)<room then return end
 end
 car.z=(player.z+view_length)%loop_length
 car.lane=(flr(rnd(3))-1)*lane_width
 car.x,car.damage,car.speed=car.lane,0,top_speed*traffic_power
end

function update_endless()
 if (track.laid-player.z)%loop_length<view_length+8 then extend_road() end
 for car in all(cars) do
  local gap=gap_to(player,car)
  if gap>view_length*2 and gap<loop_length-4 then recycle(car) end
 end
 local seg=segment_at(player.z)
 if seg.course then
  course,seg.course=seg.course
  stage=min(stage+1,999)
  hurt(player,-repair)
  if screen==race_screen then
   announce(course.name)
   music(course.music,0,music_channels)
  end
 end
 if screen!=race_screen then return end
 -- km an hour, over the 216000 frames in an hour
 distance=min(distance+player.speed*kmh/3600/60,30000)
 if player.damage>=1 then
  new_record=distance>dget(0)
  if new_record then dset(0,distance) end
  show_results()
 end
end
