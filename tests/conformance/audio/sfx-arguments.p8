pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- sfx() clamps its number and offset, and returns nothing for most commands
-- frames: 1
function show(label,first,last)
 for id=first,last do
  label..=" "..tostr(stat(id))
 end
 printh(label)
end
function try(...)
 printh("results "..select("#",sfx(...)).." "..tostr(sfx(...)))
 show("playing",16,23)
 sfx(-1)
end
try()
try(nil)
try(64)
try(-1)
try(-2)
try(-3)
try(1,4)
try(1,-2)
try(1,-3)
try(1,2,40)
try(1,2,-3)
try(1.9,1.9)
function _draw() end
__sfx__
001000001407014070140701407014070140701407014070140701407014070140701407014070140701407014070140701407014070140701407014070140701407014070140701407014070140701407014070
001000001407014070140701407014070140701407014070140701407014070140701407014070140701407014070140701407014070140701407014070140701407014070140701407014070140701407014070
