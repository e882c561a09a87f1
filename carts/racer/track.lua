-- track: turns a course's corners into a loop of segments.

function lerp(a,b,t)
 return a+(b-a)*t
end

-- the segment under distance z, which may run off either end.
function segment_at(z)
 return track[flr(z)%#track+1]
end

-- how far ahead of a it is to b, round the loop.
function gap_to(a,b)
 return (b.z-a.z)%#track
end

-- "laid" counts segments; turn and pitch are those of the last one.
function new_track()
 return {laid=0,turn=0,pitch=0}
end

-- reads corners or rules: "1,2 3, 4" gives {{1,2},{3,4}}.
function parse(text)
 local rows,row={},""
 for char in all(text.." ") do
  if char>" " then
   row..=char
  elseif row!="" and row[-1]!="," then
   add(rows,split(row))
   row=""
  end
 end
 return rows
end

function add_prop(seg,name,x)
 local pic=pictures[name]
 assert(pic or overheads[name],"no picture named "..name)
 add(seg.props,{pic=pic,overhead=overheads[name],x=x,flip=x<0})
end

-- puts a setting's scenery beside the i-th segment of a corner.
function plant(seg,i,rules)
 for rule in all(rules) do
  local name,every,x,spread,side=unpack(rule)
  if i%every==every\2 then
   if side<=0 then add_prop(seg,name,-x-rnd(spread)) end
   if side>=0 then add_prop(seg,name,x+rnd(spread)) end
  end
 end
end

-- lays the i-th segment of a corner, easing into its turn and slope.
function lay_segment(road,corner,i)
 local count,turn,slope,setting=unpack(corner)
 road.turn=lerp(road.turn,turn*turn_unit,.2)
 road.pitch=lerp(road.pitch,slope*slope_unit,.12)
 local seg={
  turn=road.turn,
  pitch=road.pitch,
  -- the speed at which full lock just balances the pull
  limit=sqrt(steering/pull/max(abs(road.turn),.001)),
  number=road.laid,
  tunnel=setting=="tunnel",
  props={},
 }
 plant(seg,i,settings[setting])
 if abs(turn)>=sharp_turn and i%4==0 and not seg.tunnel then
  add_prop(seg,"chevron",-sgn(turn)*3.9)
 end
 road.laid+=1
 road[road.laid]=seg
 return seg
end

function build_track(corners)
 local road=new_track()
 for corner in all(corners) do
  assert(settings[corner[4]],"no setting named "..tostr(corner[4]))
  for i=1,corner[1] do lay_segment(road,corner,i) end
 end
 road[1].start=true
 add_prop(road[1],"start",0)
 return road
end

-- builds every course once, so that changing course takes no time.
function build_courses()
 for name,rules in pairs(settings) do
  settings[name]=parse(rules)
 end
 -- a fixed seed puts each tree in the same place in every game
 local seed=rnd(-1)
 for course in all(courses) do
  srand(1)
  course.corners=parse(course.corners)
  course.track=build_track(course.corners)
 end
 srand(seed)
end
