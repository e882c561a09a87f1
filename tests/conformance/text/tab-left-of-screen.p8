pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- left of x=0, a tab's stop is rounded towards zero
for x in all{-40,-33,-32,-31,-17,-16,-15,-1,0} do
 printh(x.." "..print("\t",x,0).." "..print("\t\t",x,0))
end
