-- screens: the title, the race and the results.
-- each is a pair of functions, to update it and to draw over the road.

function change_screen(new)
 screen,screen_time=new,0
end

-- whether one of these buttons went down on this very frame.
function tapped(buttons)
 return btn()&~held&buttons!=0
end
go_buttons=0b110100 -- x, o and up

-- darkens a band of the screen for text to stand on.
function panel(top,bottom)
 rectfill(0,top,127,bottom,1)
 line(0,top,127,top,6)
 line(0,bottom,127,bottom,0)
end

-- the title, over a race that the computer drives

function show_title()
 change_screen(title_screen)
 reset_race()
 wait=0
 -- the demo joins the race at speed, out on the first lap
 for car in all(cars) do
  car.speed=top_speed*.8*car.power
  if not endless then car.z,car.lap=(#track-car.z)*-2+90,1 end
 end
 sfx(-1,3)
 music(course.music,0,music_channels)
end

function update_title()
 update_race()
 if tapped(0b11) then
  choice=(choice+(btn(➡️) and 0 or -2))%(#courses+1)+1
  show_title()
  play(sfx_menu)
 elseif tapped(go_buttons) then
  start_race()
 elseif player.time and not endless then
  -- left alone, the demo tours the courses
  choice=choice%#courses+1
  show_title()
 end
end

-- a mark for each course, which turns gold once it has been won.
function draw_course_marks()
 for number=1,#courses+1 do
  local x=58+(number*2-#courses-1)*3
  local won=number<=#courses and record(number,place_slot)==1
  rectfill(x,number==choice and 35 or 36,x+4,36,won and 10 or number==choice and 7 or 5)
 end
end

function draw_title()
 draw_picture(pictures.logo,64,23,20)
 rrectfill(27,26,74,13,2,0)
 local won=not endless and record(choice,place_slot)==1
 centred(endless and "endless" or course.name..(won and "★" or ""),28,10)
 local nudge=tick\20%2
 print("⬅️",30-nudge,28,7)
 print("➡️",91+nudge,28)
 draw_course_marks()
 local best=endless and dget(0) or record(choice,race_slot)
 if best>0 and tick%240<120 then
  centred("best "..(endless and km_text(best) or clock_text(best)),42)
  if not endless then centred("lap "..clock_text(record(choice,lap_slot)),50) end
 else
  centred("press ⬆️ to race",42,tick%40<20 and 7 or 10)
 end
 panel(119,128)
 print("\fa⬆️\f6/\faz\f7 go \fa⬇️\f6/\fax\f7 brake \fa⬅️➡️\f7 steer",4,122)
end

-- the race

function start_race()
 change_screen(race_screen)
 reset_race()
 wait=countdown
 music(-1,300)
 sfx(sfx_engine,3)
end

function update_driving()
 update_engine()
 if wait==0 then return update_race() end
 read_buttons(player)
 if wait%60==0 then play(sfx_beep) end
 wait-=1
 if wait==0 then
  music(course.music,0,music_channels)
  play(sfx_go)
 end
end

-- the results, while the rest of the field comes home

function show_results()
 screen,results_time=results_screen,0
 sfx(-1,3)
 music(music_results,0,music_channels)
end

function update_results()
 if endless then
  -- the wreck rolls to a stop
  player.power=.01
 elseif place<=3 and tick%3==0 then
  emit(rnd(128)-64,-player_row,rnd(1)-.5,0,1,0,7+tick%6,50)
 end
 update_race()
 results_time=min(results_time+1,120)
 if results_time==120 and tapped(go_buttons) then
  if place<=3 and not endless then choice+=1 end
  show_title()
 end
end

-- the first three cars on their steps.
function draw_podium()
 for i=1,3 do
  local x,y=64+(i==2 and -36 or i==3 and 36 or 0),35+i*3
  rectfill(x-18,y,x+17,53,i==1 and 10 or 6)
  line(x-18,y,x+17,y,7)
  print(i,x-1,y+3,1)
  if finishers[i] then draw_car(finishers[i],x,y-1,22.5,(64-x)/36) end
 end
end

function draw_standings()
 draw_podium()
 panel(53,128)
 for i,car in ipairs(finishers) do
  local y=49+i*7
  if car==player then rectfill(0,y-1,127,y+5,2) end
  rectfill(26,y+1,30,y+3,car.paint[2])
  print(i..ordinal(i).."    "..car.name,8,y,7)
  print(clock_text(car.time),93,y,6)
 end
 centred("best lap "..clock_text(best_lap),113,12)
end

function draw_results()
 local verdict=place..ordinal(place).." place"
 if place==1 then verdict=won_every_course() and "champion!" or "you win!" end
 if endless then verdict="wrecked" end
 centred("\^w\^t"..verdict,results_time<60 and 30 or 4,10)
 if results_time<60 then return end
 if endless then
  panel(40,72)
  centred("\^w\^t"..km_text(distance),46)
  centred("stage "..stage.."   best "..km_text(dget(0)),62,6)
 else
  draw_standings()
 end
 if results_time==120 then
  centred(new_record and tick%120<60 and "new record!" or "press ⬆️ to go on",121,10)
 end
end

title_screen={update=update_title,draw=draw_title}
race_screen={update=update_driving,draw=draw_hud}
results_screen={update=update_results,draw=draw_results}

-- blinds that open on each new screen.
function draw_blinds()
 if screen_time<12 then
  for y=0,127,12 do rectfill(0,y,127,y+11-screen_time,0) end
 end
end
