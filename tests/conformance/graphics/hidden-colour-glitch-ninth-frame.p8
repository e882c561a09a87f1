pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- 150 ms can take in a ninth frame
-- frames: 12
frame=0
function _update60() frame+=1 end
function _draw()
 cls(12)
 if frame==3 then pal(1,129,1) end
end
