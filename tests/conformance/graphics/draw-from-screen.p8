pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- with the screen as the sheet, spr and sspr read it as it was, map reads it afresh for each tile and tline for each pixel
function noise(at,count) for i=0,count-1 do poke(at+i,rnd(256)) end end
function _draw()
 noise(0x6000,0x2000) poke(0x5f54,0x60)
 spr(0,3,2,4,3) spr(4,35,1,3,3,true,true) sspr(64,0,30,20,66,3,50,30) sspr(0,40,40,20,5,43,40,20,true)
 for i=0,3 do mset(i,0,128+i) end map(0,0,8,64,4,1)
 for i=0,15 do mset(i,1,192+i) end
 for y=0,7 do tline(3,96+y,120,96+y,0,1+y/8) end
end
