-- courses: add a table to this list and it is on the title screen.
--
-- corners: one a line, as "segments,turn,slope,setting".
--  turn is -9 (hard left) to 9; past 4 a car slides flat out.
--  slope is -6 (down) to 6. settings are in scenery.lua.
-- palette: what colours 0-15 look like on this course.
-- sky: the colour of each 8 rows from the top (any of the 32).
-- skyline: picture 0-3; its dark, middle and light colours; and the
--  colour of the far range behind it.
-- ground, tarmac, kerb, sea, cliff: two colours that alternate.
-- haze: what the distance fades to. plain: the land beyond it.
-- sun: x, height, radius, colour. clouds: light and dark colours.
-- music: its first pattern. sea, clouds, snow and stars are optional.

courses={
 {
  name="palm bay",
  palette=split"0,1,136,3,4,5,6,7,8,133,10,139,12,140,0,15",
  sky=split"140,140,12,12,12,7",
  skyline=split"0,13,3,11,6",
  ground=split"11,3",tarmac=split"5,9",kerb=split"7,8",
  sea=split"12,13",cliff=split"4,9",
  haze=12,plain=13,dust=15,
  sun=split"104,34,7,10",clouds=split"7,6",
  music=0,
  corners=[[
   36,0,0,stands
   36,-3,0,palms
   24,0,3,palms
   30,4,-3,beach
   20,0,0,adverts
   44,-5,1,lighthouse
   26,0,5,woods
   24,2,-4,woods
   44,8,0,beach
   18,0,1,rocks
   50,-3,0,tunnel
   30,0,-3,beach
   26,4,2,village
   26,-4,-1,village
   22,0,0,adverts
   42,-7,0,palms
   40,2,3,beach
   20,0,-2,palms
   24,0,0,stands]],
 },
 {
  name="red canyon",
  palette=split"0,130,136,131,132,133,143,135,8,130,9,3,140,142,0,4",
  sky=split"130,141,2,136,142,137,9,10",
  skyline=split"1,1,4,15,13",
  ground=split"15,4",tarmac=split"5,9",kerb=split"6,2",
  cliff=split"15,4",
  haze=13,plain=13,dust=6,
  sun=split"64,24,17,7",clouds=split"13,2",
  music=8,
  corners=[[
   36,0,0,stands
   26,0,-4,cacti
   26,0,5,cacti
   36,5,-3,buttes
   22,0,0,adverts
   44,-8,1,cacti
   24,0,6,gorge
   22,0,-6,gorge
   40,4,0,tunnel
   24,-3,3,gorge
   42,8,-1,buttes
   18,0,5,cacti
   18,0,-5,cacti
   18,0,5,cacti
   20,0,-4,adverts
   36,-5,0,gorge
   42,-7,2,cacti
   34,3,-2,buttes
   24,0,0,stands]],
 },
 {
  name="frost pass",
  palette=split"0,1,136,131,132,141,6,7,8,133,10,3,140,13,0,15",
  sky=split"1,140,140,13,13,14,143,15",
  skyline=split"2,13,6,7,5",
  ground=split"7,6",tarmac=split"5,9",kerb=split"7,12",
  cliff=split"6,13",
  haze=6,plain=6,dust=7,
  sun=split"20,34,7,7",snow=true,
  music=16,
  corners=[[
   36,0,0,stands
   30,4,3,pines
   42,-7,5,forest
   20,0,4,pines
   42,8,3,forest
   44,-2,1,tunnel
   24,0,-5,pines
   24,-5,-3,chalets
   24,5,-2,chalets
   22,0,4,adverts
   44,-9,-2,pines
   26,0,-6,forest
   36,4,-1,tunnel
   22,-3,2,pines
   42,7,-3,forest
   30,-4,0,chalets
   24,0,0,stands]],
 },
 {
  name="neon city",
  palette=split"0,129,136,131,130,1,13,7,8,129,10,139,12,2,0,14",
  sky=split"0,0,129,129,130,130,2,136",
  skyline=split"3,1,5,10,4",
  ground=split"4,1",tarmac=split"5,9",kerb=split"12,15",
  cliff=split"13,4",
  haze=4,plain=4,dust=6,
  sun=split"84,36,7,7",stars=true,
  music=24,
  corners=[[
   36,0,0,stands
   30,3,0,avenue
   42,8,0,downtown
   30,0,5,hoops
   30,0,-5,hoops
   42,-8,0,avenue
   22,0,-3,downtown
   30,5,-1,tunnel
   34,-5,2,tunnel
   26,0,2,adverts
   44,9,0,downtown
   40,-3,4,avenue
   30,0,-4,hoops
   22,-6,0,downtown
   22,6,0,downtown
   20,0,1,avenue
   44,-9,0,avenue
   24,0,0,stands]],
 },
}
