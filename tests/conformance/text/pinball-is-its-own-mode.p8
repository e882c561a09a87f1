pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- pinball mode is apart from wide, tall and stripes, which together stripe only rows
function _draw()
 cls(1)
 for i,m in ipairs{"\^p\^-w","\^p\^-t","\^w\^t\^=","\^w\^p\^-p","\^=\^p\^-p\^w","\^i\^w\^t\^="} do print(m.."dots",4,i*16-12,7) end
end
