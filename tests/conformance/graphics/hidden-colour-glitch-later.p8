pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- the speckles change every four seconds
-- frames: 299
frame=0
function _update60() frame+=1 end
function _draw()
 cls(12)
 if frame==298 then pal(1,129,1) end
end
