pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- an sfx frees its channel once only rests are left, unless it echoes or slides into one
-- frames: 20
function show(label,first,last)
 for id=first,last do
  label..=" "..tostr(stat(id))
 end
 printh(label)
end
for i=0,3 do
 sfx(i,i)
end
frame=0
function _update60()
 frame+=1
 show(frame,20,23)
end
function _draw() end
__sfx__
000300001407014070
180100001407014070
00030000140701407014001
000300001407000000000000000000000000000000014070
