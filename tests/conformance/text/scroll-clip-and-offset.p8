pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- text scrolls inside the clip, at every newline, and far enough for its offset
function noise(at,count) for i=0,count-1 do poke(at+i,rnd(256)) end end
function _draw()
 noise(0x6000,0x2000)
 function try(y,text) cursor(4,y,7) local _,bottom=print(text) printh(bottom.." "..@0x5f27) end
 clip(0,20,40,60) try(120,"a") clip(50,0,40,128) try(117,"a\nb\0") try(126,"\n\n\0")
 clip() camera(0,-9) try(112,"camera") camera() poke(0x5f5b,0x40) try(122,"offset")
end
