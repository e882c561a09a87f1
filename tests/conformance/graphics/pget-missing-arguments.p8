pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- without both arguments pget gives 0, while nil counts as 0
cls(7)
printh(pget().." "..pget(0).." "..pget(nil,nil))
