pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- mget and mset follow a remapped sheet into the shared half
poke(0x5f54,0x80)
mset(3,40,77)
poke(0x1404,5)
printh(mget(4,40))
poke(0x5f54,0)
printh(@0x1403 .." "..@0x9403)
