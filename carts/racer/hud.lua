-- hud: text, and the read-outs over a race.

-- prints with a black outline.
function label(text,x,y,colour)
 print("\^o0ff"..text,x,y,colour or 7)
end

function centred(text,y,colour)
 label(text,64-print(text,0,-20)/2,y,colour)
end

function two_digits(n)
 return n\10 ..flr(n%10)
end

function clock_text(frames)
 if frames==0 then return "-:--.--" end
 return frames\3600 ..":"..two_digits(frames\60%60).."."..two_digits(frames%60/.6)
end

function km_text(km)
 return flr(km).."."..flr(km%1*10).." km"
end

function ordinal(n)
 return n==1 and "st" or n==2 and "nd" or n==3 and "rd" or "th"
end

-- draws a whole number in the big digits, ending at x.
function big_number(n,x,y,size)
 repeat
  x-=8*size
  sspr(n%10*9,96,9,12,x,y,9*size,12*size)
  n\=10
 until n==0
end

function announce(text)
 notice,notice_time=text,120
 play(sfx_chime)
end

function draw_meter(x,y,width,full,colour)
 rectfill(x-1,y-1,x+width,y+2,0)
 rectfill(x,y,x+width-1,y+1,5)
 if full>0 then rectfill(x,y,x+(width-1)*full,y+1,colour) end
end

function draw_dials()
 big_number(flr(player.speed*kmh),125,108,1)
 local gear,revs=gear_and_revs()
 label("km/h",110,101,player.draft>.5 and 10 or 7)
 draw_meter(102,123,24,revs,revs>.8 and 8 or 10)
 local health=1-player.damage
 label("♥",2,115,health<.3 and tick%20<10 and 7 or 8)
 draw_meter(2,123,24,health,health<.3 and 8 or 7)
end

-- a line that is one lap long, with a dot for each car.
function draw_field()
 rectfill(39,3,88,7,0)
 line(40,5,87,5,5)
 for car in all(cars) do
  local x=40+car.z/#track*47
  circfill(x,5,car==player and 2 or 0,car.paint[2])
  line(x,4,x,6)
 end
end

function draw_hud()
 draw_dials()
 if endless then
  label(km_text(distance),3,3)
  label("stage "..stage,stage>9 and 94 or 98,3,10)
 else
  big_number(place,11,2,1)
  label(ordinal(place),13,3,10)
  draw_field()
  label(clock_text(clock-lap_start),98,3)
  label("lap "..mid(1,player.lap,laps).."/"..laps,98,11,player.lap==laps and 10 or 7)
 end
 if wait>0 then
  big_number(ceil(wait/60),71,16,2)
 elseif clock<45 then
  centred("\^w\^tgo!",30,10)
 elseif notice_time>0 then
  centred(notice,26,tick%16<8 and 10 or 7)
 elseif player.speed>segment_at(player.z+14).limit*1.12 and tick%16<11 then
  centred(segment_at(player.z+14).turn>0 and "slow >>>" or "<<< slow",26,10)
 end
end
