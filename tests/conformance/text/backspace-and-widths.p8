pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- backspace undoes the last glyph, and a set width keeps the font's extra for wide glyphs
function font(...) poke(0x5600,...) for i=128,2047 do poke(0x5600+i,rnd(256)) end end
function _draw()
 cls(1) font(7,5,9)
 for i,text in ipairs{"★\b_","\^w\b_","a\^w\b_","\14a\15\b_","\14\^x5★a","\^y0a\^y3\n","\^ta\vz★\b_","\*3\-ha"} do
  local right,bottom=print(text,20,i*14-10,7) printh(right.." "..bottom)
 end
end
