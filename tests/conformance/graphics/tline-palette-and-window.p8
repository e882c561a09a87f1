pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- tline hides only palt's colours, skips the draw palette in a fill pattern, and scales its window with its precision
function noise(at,count) for i=0,count-1 do poke(at+i,rnd(256)) end end
function _draw()
 cls(1) noise(0,0x3100)
 function band(y,...) for r=0,15 do tline(0,y+r,127,y+r,0,r*(... or .125),...) end end
 poke(0x5f02,0x83,0x24,0x15) band(0) pal()
 pal(2,8) pal(3,9) palt(4,true) fillp(0x5a5a.4) band(18) reset()
 poke(0x5f38,2,1,3,5) band(36) printh(tline(16)) band(54,1) printh(tline(18)) band(72,4) reset()
 printh(tline(14)) for r=0,15 do tline(0,90+r,127,90+r,-9,r/4,.25) end
 printh(tline(0)) printh(tline()) tline(0,110,127,110,0,0,.125,0,256)
end
