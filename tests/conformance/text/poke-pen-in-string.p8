pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- poking the pen changes later prints, but not this one
function _draw()
 cls()
 print("a\^@5f250001\8b",20,20,6)
 print("c",40,20)
end
