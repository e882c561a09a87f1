pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a short condition may carry on after its parentheses
function p(label,...)
 for i=1,select("#",...) do label..=" "..tostr((select(i,...))) end
 printh(label)
end
t={x=1,2}
if(t).x p"field"
if(t).y p"absent" else p"else"
if(t)[1] p"index"
if(1)+1==3 p"sum" else p"not-sum"
if(t.x==1) and t[1]==2 p"and"
if(t.y) or (t.x) then p"long" end
if(t.y) or t.x p"or"
if(abs)"1" p"string-call"
while(t)[1]>0 t[1]-=1 p"pass"
if(t);
p"done"
