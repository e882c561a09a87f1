pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- only whole banks can be mapped, and a screen mapped to the sheet is what shows
function _draw()
 for page in all{0x0c,0x20,0x61,0x81,0xa0} do
  cls(1) poke(0x5f55,page) cls(2) poke(0x5f55,0x60) printh(page.." "..@0x6000)
 end
 poke(0x5f55,0) cls(3) circfill(64,64,30,9)
end
