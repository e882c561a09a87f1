-- drives endless mode for so many frames, mending the car as it goes,
-- and fails if a number leaves its range, as one that wrapped would.
read_buttons=autopilot

local function within(name,value,low,high)
 assert(value>=low and value<=high,name.." is "..value)
end

function drive(frames)
 for i=1,frames do
  local last_distance,last_stage,last_clock=distance,stage,clock
  player.damage=0
  _update60()
  within("distance",distance,last_distance,last_distance+.01)
  within("stage",stage,last_stage,last_stage+1)
  within("clock",clock,last_clock,last_clock+1)
  within("heading",heading,0,1024)
  within("track",#track,loop_length,loop_length)
  within("road ahead",(track.laid-player.z)%loop_length,view_length,view_length+20)
  for car in all(cars) do
   within("z",car.z,0,loop_length)
   within("x",car.x,-verge_width-1,verge_width+1)
   within("speed",car.speed,0,top_speed*1.2)
  end
 end
 _draw()
end
