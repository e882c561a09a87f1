-- race: the grid, laps, positions and records.

-- clears the road for a race, a demo or an endless drive.
function reset_race()
 endless=choice>#courses
 course=courses[endless and 1 or choice]
 track=course.track
 cars,finishers={},{}
 clock,lap_start,best_lap,heading=0,0,0,0
 place,new_record,notice_time=#rivals+1,false,0
 if endless then start_endless() else line_up() end
end

function line_up()
 for i,rival in ipairs(rivals) do
  local name,power,paint=unpack(rival)
  add_car(name,power,paint,i%2*2.8-1.4,-2-i*1.4)
 end
 player=add_car("you",1,1,-1.4,-2-place*1.4)
end

function progress(car)
 return car.lap*#track+car.z
end

-- saved data: three slots for each course, with times in frames, and
-- slot 0 for the longest endless drive, in km. 0 means no record yet.
race_slot,lap_slot,place_slot=-2,-1,0

function record(number,slot)
 return dget(number*3+slot)
end

function save_if_lower(slot,value)
 local best=record(choice,slot)
 if best==0 or value<best then
  dset(choice*3+slot,value)
  return true
 end
end

function won_every_course()
 for number=1,#courses do
  if record(number,place_slot)!=1 then return false end
 end
 return true
end

function time_lap()
 local frames=clock-lap_start
 lap_start=clock
 if best_lap==0 or frames<best_lap then best_lap=frames end
 local beaten=save_if_lower(lap_slot,frames)
 announce((beaten and "lap record " or "lap ")..clock_text(frames))
 hurt(player,-repair)
end

-- the grid is behind the line, so the first crossing starts lap 1.
function finish_lap(car)
 if car.time then return end
 car.lap+=1
 local played=car==player and screen==race_screen
 if played and car.lap>1 then time_lap() end
 if car.lap>laps then
  car.time=clock
  add(finishers,car)
  if played then
   place=#finishers
   save_if_lower(place_slot,place)
   new_record=save_if_lower(race_slot,clock)
   show_results()
  end
 end
end

-- counts the cars ahead of the player, and keeps the pack close.
function rank_cars()
 local mine=progress(player)
 place=1
 for car in all(cars) do
  local lead=progress(car)-mine
  if lead>0 or car.time then place+=1 end
  car.ease=lead>pack_gap and mercy or lead<-pack_gap and chase or 1
 end
end

function update_race()
 -- the clock stops short of 32767, where numbers wrap
 clock=min(clock+1,32000)
 for car in all(cars) do
  if car==player and screen==race_screen then
   read_buttons(car)
  else
   autopilot(car)
  end
  move_car(car)
 end
 heading=(heading+segment_at(player.z).turn*player.speed*50)%1024
 if endless then
  update_endless()
 elseif not player.time then
  rank_cars()
 end
end
