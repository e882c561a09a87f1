pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- a cart with no statements ends without an error
