pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- what the library makes of arguments of the wrong kind
function p(label,...)
 for i=1,select("#",...) do label..=" "..tostr((select(i,...))) end
 printh(label)
end
function try(label,f,...)
 local results=pack(coresume(cocreate(f),...))
 p(label,results[1] and "ok" or "error",unpack(results,2,results[1] and results.n or 1))
end
function giving(event,value) return setmetatable({},{[event]=function() return value end}) end
p("ord-many",ord(false,1,3))
p("ord-none",ord({},1,0))
p("hex-zero-byte",tonum("1\0a",1))
try("unpack-start",unpack,{1,2},"x")
try("unpack-end",unpack,{1,2},1,false)
try("unpack-numeric",unpack,{1,2},"2")
try("rawset-no-value",rawset,{},1)
try("length-word",count,giving("__len","x"))
try("length-numeric",count,giving("__len","2"))
p("tostr-table",type(tostr(giving("__tostring",{}))))
p("tostr-nil",type(tostr(giving("__tostring"),1)))
p("tostring-false",type(tostring(giving("__tostring",false))))
p("tostr-number",type(tostr(giving("__tostring",3))))
