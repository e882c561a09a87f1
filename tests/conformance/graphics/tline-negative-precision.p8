pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a negative precision is kept, but draws as the default does
for i=0,7 do sset(8+i,0,8+i) end
mset(0,0,1)
function _draw()
 cls()
 tline(-3)
 tline(0,0,20,0,0,0)
 printh(tline(13))
end
