pico-8 cartridge // http://www.pico-8.com
version 43
__lua__
-- glyphs ignore the bitplane mask, backgrounds and underlines obey it, and the clear command stays in the clip
function _draw()
 cls(1) clip(70,70,40,40) print("\^c2",0,0) clip()
 poke(0x5f5e,0xf2) print("\#8\^uplanes",4,4,7) print("\^o8ffedge",40,4) poke(0x5f5e,0xff)
 fillp(0x5a5a.2) print("\#e\^usecondary",4,20,0x37) fillp()
 print("a\^@5f26000200moved",4,40,9)
end
