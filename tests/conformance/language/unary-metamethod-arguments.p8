pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- what the metamethod of a unary operator gets as its second argument
function p(label,...)
 for i=1,select("#",...) do label..=" "..tostr((select(i,...))) end
 printh(label)
end
function second(_,b) return b==a and "itself" or b end
a=setmetatable({},{__not=second,__unm=second,__peek=second,__peek2=second,__peek4=second,__len=second})
p("second",~a,-a,@a,%a,$a,#a)
