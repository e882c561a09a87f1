pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- the distortion after the first hidden colour lasts four frames at 30 fps
-- frames: 6
function _update() end
function _draw()
 cls() for c=1,15 do circfill(64,64,80-c*5,c) end
 pal(12,140,1)
end
