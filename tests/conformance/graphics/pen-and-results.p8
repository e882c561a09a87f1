pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- what drawing calls return, and when they leave the pen alone
function _draw()
 cls() color(7)
 printh(pset(1,1)) printh(rect(3,3,9,9)) printh(rectfill(12,3,19,9)) printh(select("#",circ(30,9,4)))
 pset(5) circ(40) circ(9,9,-1,8) printh(@0x5f25) circfill(9,9,-1,9) printh(@0x5f25)
 fillp(0x1234.e) printh(tostr(fillp(),1))
 poke(0x5f01,0xe3) printh(pal(1,4)) pal()
 poke(0x5f34,2) clip(0,64,64,64) rrectfill(9,70,5,-1,2,0x180b)
end
