-- sound: music on channels 0-2 and the engine on 3.
-- effects borrow the drums' channel.

sfx_engine,sfx_skid,sfx_grass,sfx_bump,sfx_crash=0,1,2,3,4
sfx_beep,sfx_go,sfx_chime,sfx_menu=5,6,7,8
music_results=32
music_channels=0b0111
gears=5

function play(effect)
 sfx(effect,2)
end

-- the gear, and how far through it the engine is, from 0 to 1.
function gear_and_revs()
 local through=min(player.speed/(top_speed+draft_gain),.99)*gears
 return flr(through)+1,through%1
end

-- the engine is a one-note loop whose note is rewritten as it plays.
function update_engine()
 local gear,revs=gear_and_revs()
 if wait>0 and player.throttle then revs=1+tick%8/24 end
 local pitch=flr(4+gear*2.5+revs*11)
 local volume=player.throttle and 3 or 2
 -- a note's bits: pitch 0-5, waveform 6-8 (2 is a saw), volume 9-11
 poke2(0x3200+sfx_engine*68,pitch+2*64+volume*512)
 if tick%8==0 and shake<=1 and notice_time<90 then
  if player.off_road and player.speed>.03 then
   play(sfx_grass)
  elseif player.skid then
   play(sfx_skid)
  end
 end
end
