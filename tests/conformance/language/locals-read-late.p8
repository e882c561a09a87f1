pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a local is read after the calls among the later operands
function p(label,...)
 for i=1,select("#",...) do label..=" "..tostr((select(i,...))) end
 printh(label)
end
function cases()
 local n,t,old
 local function reset() n,t=1,{"old"} old=t end
 local function change(v) n,t=3,{"new"} return v end
 reset() p("parenthesised",(n)+change(2))
 reset() p("less",n<change(2))
 reset() p("at-least",n>=change(2))
 reset() p("equal",n==change(3))
 reset() p("unequal",n!=change(3))
 reset() p("joined",n..change(2))
 reset() p("indexed",t[change(1)])
 reset() t[1]=change("value") p("table",t[1],old[1])
 reset() t[change(1)]="value" p("table-by-key",t[1],old[1])
 reset() old[n]=change("value") p("key",old[1],old[3])
 reset() old[n+0]=change("value") p("computed-key",old[1],old[3])
end
cases()
