pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a second \v is placed from the cursor, and both count in print's result
function _draw()
 cls()
 printh(print("a\f8\vbo\f9\vbo",20,20,6))
 printh(print("a\f8\vb.\f9\v9,\fa\v1-\fbc",20,50,6))
end
