pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a control code at the end takes the added newline, and a command with too few characters is ignored
function _draw()
 cls(1)
 for i,text in ipairs{"a\^j1","a\+z","a\v1","a\^o1","a\^:12","a\^.12","a\^@43","a\^!43","a\^-xab"} do
  local right,bottom=print(text,20,i*10,7) printh(right.." "..bottom)
 end
end
