pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- -32768 as an exponent counts as 0
function p(label,...)
 for i=1,select("#",...) do label..=" "..tostr((select(i,...))) end
 printh(label)
end
for base in all{7,.5,-2,0,.9999} do p(base,base^0x8000,base^0x8000.0001) end
