pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- bit 6 of the screen mode is ignored
function _draw()
 cls(1) print("corner",2,2,7) circ(20,30,9,8) poke(0x5f2c,0x43)
end
