pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a poke sets the glitch off, even if undone in the same frame
-- frames: 2
frame=0
function _update60() frame+=1 end
function _draw()
 cls(12)
 if frame==1 then poke(0x5f11,129) pal() end
end
