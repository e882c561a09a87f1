pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a point less the camera wraps like any number, each corner on its own
function _draw()
 cls(1) camera(-70,0)
 rectfill(0,2,32767,10,8) rect(0,14,32767,22,9) line(0,26,32767,26,10) ovalfill(0,30,32767,60,11)
 camera(32767,-70) rectfill(-32768,0,-32700,9,12) circfill(-32700,30,12,14)
end
