-- sprites: everything that stands on the road, drawn far to near,
-- each behind the clip rectangle of its own cross-section.

-- draws a picture standing on x,y, so many pixels high.
function draw_picture(pic,x,y,height,flip)
 local width=height*pic.sw/pic.sh
 if x+width/2>0 and x-width/2<128 then
  sspr(pic.sx,pic.sy,pic.sw,pic.sh,x-width/2,y-height+1,width,height,flip)
 end
end

-- fills a box given in world units: across from the centre line of
-- cross-section s, and up from its ground.
function box(s,left,low,right,high,colour)
 local x,y,scale=s.x,s.y,s.scale
 rectfill(x+left*scale,y-low*scale,x+right*scale,y-high*scale,colour)
end

-- two posts and a beam, so thick, around the road.
function draw_arch(s,width,height,thick,colour)
 box(s,-width-thick,0,-width,height,colour)
 box(s,width,0,width+thick,height,colour)
 box(s,-width-thick,height,width+thick,height+thick,colour)
end

function draw_gantry(s)
 draw_arch(s,3.4,3.6,.25,6)
 draw_arch(s,3.4,3.6,.08,5)
 box(s,-2.5,3.3,2.5,4.6,7)
 box(s,-2.4,3.4,2.4,4.5,1)
 draw_picture(pictures.logo,s.x,s.y-3.45*s.scale,s.scale)
end

function draw_start(s)
 draw_arch(s,3.4,3.4,.35,8)
 draw_arch(s,3.4,3.4,.1,2)
 draw_picture(pictures.flag,s.x,s.y-3.5*s.scale,s.scale*1.13)
end

function draw_hoop(s)
 draw_arch(s,3.4,3.6,.22,course.kerb[s.seg.number%2+1])
 draw_arch(s,3.48,3.68,.04,7)
end

overheads={gantry=draw_gantry,start=draw_start,hoop=draw_hoop}

-- the hillside around a tunnel's mouth, in layers of rock.
function draw_face(s)
 clip(s.face_left,s.face_top,s.face_right-s.face_left,s.bottom-s.face_top)
 local layer=tunnel_height/8
 for i=0,21 do
  local low,reach=i*layer,28-i*.7-i*i*.02+i*i%5/4
  local hole=i<8 and tunnel_width or 0
  local shade=max(hole,reach/2+i*7%4)
  local colour=i>17 and course.ground[1] or course.cliff[i%4==3 and 2 or 1]
  box(s,-reach,low,-hole,low+layer,colour)
  box(s,hole,low,shade,low+layer,colour)
  box(s,shade,low,reach,low+layer,i>17 and course.ground[2] or course.cliff[2])
 end
 draw_arch(s,tunnel_width,tunnel_height,.8,0)
 draw_arch(s,tunnel_width,tunnel_height,.65,6)
 for i=-4,4 do
  box(s,i*.8-.4,tunnel_height,i*.8+.4,tunnel_height+.4,i%2*10)
 end
end

-- the car seen from straight behind, turning, and leaning hard
car_pictures={
 picture"0,0,40,24,.8,0",
 picture"40,0,44,24,.8,0",
 picture"84,0,44,24,.8,0",
}

-- angle is -2 (hard left) to 2.
function draw_car(car,x,y,scale,angle)
 local pic=car.truck and pictures.truck
  or car_pictures[min(flr(abs(angle)+.5),2)+1]
 local paint=car.paint
 pal(15,paint[1])
 pal(8,paint[2])
 pal(2,paint[3])
 -- colours 11 and 3 are the brake lights
 pal(11,car.brake and 7 or 10)
 pal(3,car.brake and 8 or 2)
 -- and 5 is a glint on the tyres, which flickers as they turn
 pal(5,car.z*2%1<.5 and 5 or 0)
 draw_picture(pic,x,y,pic.height*scale+.01,angle<-.5)
 reset_colours()
end

function draw_player()
 local car=player
 local angle=car.wheel*(car.skid and 2 or 1+abs(car.drift)*12)*min(car.speed*8,1)
 local y=player_row
 if car.spin>0 then
  angle=sin(car.spin/12)*2
  y-=abs(sin(car.spin/36))*car.spin/3
  ovalfill(player_column()-17,player_row-4,player_column()+17,player_row,0)
 elseif abs(car.x)>road_width-car_width/2 and car.speed>.05 then
  y-=tick\3%2
 end
 if car.skid and not car.off_road then draw_skid_marks() end
 draw_car(car,player_column(),y,player_scale,angle)
end

-- draws a car that is on segment i, or just behind the first one.
function draw_rival(car,i)
 local z=camera_back-2+car.depth-player.z%1
 if z<1.5 then return end
 local near,far,t,scale=sections[i],sections[i+1],car.depth-i,focal/z
 -- blend the two ends of the segment in the world, not on the screen
 local x=lerp((near.x-64)/near.scale,(far.x-64)/far.scale,t)+car.x
 local y=lerp((near.y-horizon)/near.scale,(far.y-horizon)/far.scale,t)
 local angle=mid(-1,-x*scale/36,1)+car.wheel*(car.skid and 1.6 or .8)
 draw_car(car,64+x*scale,horizon+y*scale,scale,angle)
end

-- the cars by depth (1 is the nearest cross-section), furthest first.
by_depth={}
function sort_cars()
 for i,car in ipairs(cars) do
  car.depth=(car.z-flr(player.z)+2)%#track
  while i>1 and by_depth[i-1].depth<car.depth do
   by_depth[i]=by_depth[i-1]
   i-=1
  end
  by_depth[i]=car
 end
end

function draw_sprites()
 sort_cars()
 local n=1
 while n<=#cars and by_depth[n].depth>=view_length do n+=1 end
 for i=view_length-1,1,-1 do
  local s=sections[i]
  local seg,scale=s.seg,s.scale
  clip(s.left,s.top,s.right-s.left,s.bottom-s.top)
  fillp(s.haze)
  while n<=#cars and (by_depth[n].depth>=i or i==1) do
   local car=by_depth[n]
   if car==player then draw_player() else draw_rival(car,i) end
   n+=1
  end
  local props=seg.props
  for p=#props,1,-1 do
   local prop=props[p]
   if prop.overhead then
    prop.overhead(s)
   elseif i>1 then
    draw_picture(prop.pic,s.x+prop.x*scale,s.y,prop.pic.height*scale,prop.flip)
   end
  end
  if seg.tunnel and i>1 and not sections[i-1].seg.tunnel then draw_face(s) end
 end
 clip()
 fillp()
end

function draw_world()
 reset_colours()
 draw_sky(horizon+camera_pitch()*focal)
 project_road()
 set_haze()
 draw_road()
 draw_sprites()
 draw_particles()
 draw_air()
end
