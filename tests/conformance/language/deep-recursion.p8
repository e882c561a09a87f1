pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- recursion far deeper than one stack of luajit's holds
function fill(x,y)
 if (pget(x,y)!=0) return
 pset(x,y,7)
 filled+=1
 if (x>0) fill(x-1,y)
 if (x<127) fill(x+1,y)
 if (y>0) fill(x,y-1)
 if (y<127) fill(x,y+1)
end
filled=0
fill(0,0)
printh(filled)

local function climb(n,...)
 if (n==0) return 0,nil,select("#",...)
 local a,b,c=climb(n-1,...)
 return a+1,b,c
end
local a,b,c=climb(14000,nil,nil)
printh(a.." "..tostr(b).." "..c)

walker={}
function walker:down(n)
 if (n==0) return yield("bottom")
 return self:down(n-1)+1
end
co=cocreate(function() return walker:down(18000) end)
printh(select(2,coresume(co)))
printh(costatus(co))
printh(select(2,coresume(co,5)))
printh(costatus(co))

function fail(n)
 if (n==0) assert(false,"at the bottom")
 fail(n-1)
end
printh((coresume(cocreate(fail),15000)))
printh("still running")
