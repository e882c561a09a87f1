pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a short if with nothing more on its line is a syntax error
-- exit: 1
printh"never"
if (true)
 printh"next line"
