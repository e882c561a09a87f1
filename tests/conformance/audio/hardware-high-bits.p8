pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- the high nibbles of 0x5f40..0x5f43, and the strongest dampening with both nibbles
-- frames: 40
frame=0
function _update()
 frame+=1
 if frame==1 then
  poke(0x5f40,0x20,0,0,0) sfx(0,1)
 end
 if frame==9 then
  poke(0x5f40,0,0x20,0,0) sfx(0,1)
 end
 if frame==17 then
  poke(0x5f40,0,0,0x20,0) sfx(0,1)
 end
 if frame==25 then
  poke(0x5f40,0,0,0,0x20) sfx(0,1)
 end
 if frame==33 then
  poke(0x5f40,0,0,0,0x22) sfx(0,1)
 end
end
function _draw() end
__sfx__
00080000212700000028070
