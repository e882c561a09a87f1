pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- the refresh under way keeps its cycles when the rate changes
_set_fps(60)
for i=1,88 do cls() end
printh(t())
