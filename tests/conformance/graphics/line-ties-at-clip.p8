pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a pixel halfway across the clip's left or top edge is not drawn
for i=0,7 do sset(8+i,0,8+i) end
mset(0,0,1)
function _draw()
 cls()
 for edge in all{0,20} do
  clip(edge,edge,100,100)
  for i=0,4 do
   local a,b=30+i*16,edge-1-i\2
   line(a,b,a+4,edge+i%2,7)
   line(b,a,edge+i%2,a+4,10)
   tline(a+12,b,a+8,edge+i%2,0,0)
   tline(edge+i%2,a+8,b,a+12,0,0)
  end
 end
end
