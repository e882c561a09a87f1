pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a slow _init does not hold up the first frame at 60 fps
-- frames: 3
function _init()
 for i=1,1360 do cls() end
 pal(1,129,1)
end
function _update60() end
function _draw() cls(12) end
