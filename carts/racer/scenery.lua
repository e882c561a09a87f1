-- scenery: the things beside the road, and the settings that group them.

-- a picture is a place on the sprite sheet, its height in the world,
-- and how far its solid part reaches to each side (0: drive through).
function picture(numbers)
 local sx,sy,sw,sh,height,solid=unpack(split(numbers))
 return {
  sx=sx,sy=sy,sw=sw,sh=sh,
  width=height*sw/sh,height=height,solid=solid,
 }
end

pictures={
 palm=picture"0,24,32,48,5.6,.2",
 pine=picture"32,24,24,48,5,.4",
 lamp=picture"56,24,12,48,4.4,.1",
 tower=picture"68,24,28,48,11,2.8",
 lighthouse=picture"96,24,16,48,9,1",
 cactus=picture"112,24,16,32,2.8,.2",
 chevron=picture"112,56,16,16,1.4,.4",
 advert=picture"0,72,28,24,3,1.3",
 rock=picture"28,72,24,24,1.7,.6",
 butte=picture"28,72,24,24,7.5,3",
 chalet=picture"52,72,28,24,3.6,1.8",
 stand=picture"80,72,24,24,3.6,1.6",
 truck=picture"104,72,24,24,1.5,0",
 bush=picture"90,96,24,12,.8,0",
 boat=picture"114,96,14,12,2.6,0",
 logo=picture"0,108,88,20,1,0",
 cloud=picture"88,108,40,14,1,0",
 flag=picture"88,122,40,6,1,0",
}

-- a setting is a list of rules, "picture,every,x,spread,side": one
-- every so many segments, from x to x+spread out from the centre,
-- on the left (-1), the right (1) or both sides (0).
-- "gantry" and "hoop" span the road.
settings={
 tunnel="",
 stands="stand,5,6.6,0,0 lamp,10,3.9,0,0",
 adverts="advert,8,5,0,0 gantry,20,0,0,1 bush,3,7,3,1",
 palms="palm,4,4.2,.4,0 bush,3,5.5,4,1 boat,17,14,12,-1",
 beach="palm,5,4.5,5,1 bush,2,3.9,6,1 boat,9,11,14,-1 rock,13,6,1,-1",
 lighthouse="lighthouse,40,8,0,-1 rock,5,5.5,3,-1 palm,4,4.5,4,1",
 woods="palm,4,4.4,2,0 palm,5,9,6,1 bush,3,3.9,2,0",
 village="chalet,7,6.2,1,1 palm,6,4.2,0,-1 bush,3,3.9,1,1",
 rocks="rock,3,4.6,3,0 butte,6,9,3,1",
 cacti="cactus,4,4.2,7,0 rock,7,4.8,8,0 butte,15,13,9,0",
 buttes="butte,7,8.5,7,0 cactus,5,4.2,3,0",
 gorge="butte,6,7.4,1.5,0 rock,6,4.4,.6,0",
 pines="pine,4,4.5,7,0 rock,11,4.6,3,0 pine,5,11,8,0",
 forest="pine,3,4.6,1.5,0 pine,5,8.5,6,0",
 chalets="chalet,9,6.2,2,0 pine,5,9,5,0 lamp,8,3.7,0,0",
 avenue="lamp,5,3.7,0,0 tower,6,9,5,1 palm,5,6,1,-1",
 downtown="tower,7,8,2,0 lamp,6,3.7,0,0",
 hoops="hoop,5,0,0,1 tower,8,11,6,1",
}

-- the light, middle and dark colour of each car's paint
paints={
 split"7,8,2",split"7,12,1",split"7,10,4",split"7,7,6",
 split"10,11,3",split"10,15,4",split"8,7,2",split"10,12,1",
}
