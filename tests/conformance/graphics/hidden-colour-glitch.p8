pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- the frames after the first hidden colour are distorted
-- frames: 5
function _update() end
function _draw()
 cls() for c=1,15 do circfill(64,64,80-c*5,c) end
 pset(0,0,8) pal(12,140,1)
end
