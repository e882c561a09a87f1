pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- buzz with detune 2 on each tonal waveform
-- frames: 30
sfx(0,1)
function _draw() end
__sfx__
141100001a0701b1701c2701d3701e4701f57021770
