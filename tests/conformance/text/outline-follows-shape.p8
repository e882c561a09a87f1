pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- an outline surrounds the inverted or cropped shape, never covers it, and keeps the pen it began with
function _draw()
 cls(1)
 for i,m in ipairs{"\^i\^o8ff","\^i\^o810","\^o!10","\^o!00","\^w\^o!ff","\^x2\^y3\^o8ff","\^i\^x2\^o8ff","\^o$ff\f3","\#2\^i\^xc\^ya","\^u\^-b","\^u\^yb"} do
  print(m.."ab/",4+i%2*60,i\2*18+4,7)
 end
end
