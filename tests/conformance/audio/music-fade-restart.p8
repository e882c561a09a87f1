pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- music fades in from silence unless other music was at full volume; a fade-out takes its whole time
-- frames: 40
music(0,200)
frame=0
function _update()
 frame+=1
 if frame==4 then
  music(-1,150)
 end
 if frame==12 then
  music(0)
 end
 if frame==16 then
  music(0,300)
 end
 if frame==22 then
  music(-1,400)
 end
 if frame==26 then
  music(0,200)
 end
 if frame==35 then
  music(-1,100)
 end
 printh(stat(57))
end
function _draw() end
__sfx__
006400001e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e2701e270
__music__
00 00424344
