pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- stat(108) counts the bytes that serial(0x808) has yet to play
-- frames: 8
printh(serial(0x808,0,1000))
printh(serial(1,0,10))
frame=0
function _update()
 frame+=1
 printh(stat(108).." "..stat(109))
end
function _draw() end
