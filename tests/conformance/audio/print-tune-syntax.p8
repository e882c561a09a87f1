pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- what \a writes to an sfx: settings, octaves, volume steps and stray letters
-- frames: 1
function try(tune)
 sfx(-1)
 local width=print("\a"..tune,0,0)
 local at=0x3200+68*stat(16)
 local line=tune..": width "..width.." sfx "..stat(16)
 for i=0,12,4 do
  line..=" "..tostr($(at+i),1)
 end
 printh(line.." "..tostr($(at+64),1))
end
for tune in all(split("|s2|3c|100|c0c4c5c6|c#d-e+f#1g-3|c.d..e x|l24z8sgcd|i9v9x9c|c<d>>>>e|cs8d|b#5c-0","|",false)) do
 try(tune)
end
function _draw() end
