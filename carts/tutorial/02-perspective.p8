pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
-- perspective
-- dividing by distance makes it a road
--
-- look for: the same cursor and colours, now seen
-- from one unit above the road. lines shrink and
-- crowd together towards the horizon, where the
-- road bends left.

-- axes: x right, y down, z into the screen.

depth=30 -- segments in view
half_width=3 -- from centre line to road edge

-- the track is a loop of corners, each cut into
-- segments one unit long.
--  count: how many segments
--  turn: bend per segment, positive to the right
track={
 {count=10,turn=0},
 {count=6,turn=-1},
 {count=8,turn=0},
 {count=4,turn=1.5},
 {count=10,turn=0.2},
 {count=4,turn=0},
 {count=5,turn=-1},
}

-- the corner and segment that come after these
function next_segment(corner,seg)
 if seg<track[corner].count then
  return corner,seg+1
 end
 return corner%#track+1,1
end

-- where a point lands on the screen. its scale
-- is how many pixels one unit covers there:
-- twice as far, half as big.
function project(x,y,z)
 local scale=64/z
 return {x=64+x*scale,y=64+y*scale,scale=scale}
end

-- a line across the road, through point p
function draw_line(p,colour)
 local w=half_width*p.scale
 line(p.x-w,p.y,p.x+w,p.y,colour)
end

function draw_road()
 -- a cursor walks along the road. it has a
 -- direction, a position and a segment.
 local dx,dy,dz=0,0,1
 local x,y,z=0,1,1
 local corner,seg=1,1

 for i=1,depth do
  local here=track[corner]

  draw_line(project(x,y,z),8+corner)

  -- step forward
  x+=dx
  y+=dy
  z+=dz

  -- turning changes dx and never dz: the road
  -- is sheared, so it cannot double back.
  dx+=here.turn
  corner,seg=next_segment(corner,seg)
 end
end

function _draw()
 cls()
 draw_road()
end
