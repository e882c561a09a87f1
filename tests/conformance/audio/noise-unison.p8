pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- the noise of four channels does not add up in step
-- frames: 24
music(0)
function _draw() end
__sfx__
001000001e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e6301e630
__music__
00 00000000
