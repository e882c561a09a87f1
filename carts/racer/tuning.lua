-- tuning: the numbers that decide how the game looks and feels.
-- lengths are in segments, times in frames (60 a second).

-- the camera
view_length=48   -- segments in view
focal=90         -- pixels per unit at distance 1
horizon=58       -- screen row of the horizon on the flat
camera_height=1.95
camera_follow=.85 -- share of the car's sideways move that it copies
camera_tilt=.45  -- share of a slope that it tips to follow

-- the road (widths are from the centre line)
road_width=2.6
kerb_width=2.95
verge_width=6    -- no car gets further out than this
lane_width=1.7
tunnel_width=3.4
tunnel_height=3.8
turn_unit=.014   -- turn per segment of a corner rated 1
slope_unit=.045  -- rise per segment of a slope rated 1
sharp_turn=6     -- corners from this rating up get warning signs

-- the cars
car_width=1.15
car_length=.9
top_speed=.42
grass_speed=.15  -- the most that a car can hold off the road
acceleration=.0032
coasting=.0008
braking=.005
grass_drag=.006
steering=.075    -- sideways move per frame at full lock
wheel_rate=.14   -- how fast the wheel reaches full lock
pull=7.4         -- outward move per frame: turn*speed^2*pull
daring=1.1       -- a full-power rival corners this far over the limit
draft_length=9   -- a slipstream reaches this far behind a car
draft_gain=.035  -- and adds this to the top speed
kmh=660          -- what the speedometer shows for a speed of 1

-- damage runs from 0 to 1
crash_damage=.5  -- hitting scenery, per unit of speed
bump_damage=.8   -- hitting a car, per unit of closing speed
grass_damage=.0004
damage_drag=.12  -- share of the top speed that a wreck loses
repair=.25       -- mended after each lap or endless stage

-- a race
laps=3
countdown=180
pack_gap=25      -- rivals this far from the player change their pace:
mercy=.93        -- to this share of their power if they lead,
chase=1.05       -- and to this if they trail

-- name, share of the player's power, paint; fastest first
rivals={
 {"vega",.935,2},
 {"okoro",.92,3},
 {"lindt",.905,4},
 {"sato",.89,5},
 {"ruiz",.875,6},
 {"moss",.86,7},
 {"pike",.84,8},
}

-- endless mode
stage_length=500 -- segments between changes of landscape
traffic_power=.48
traffic_gap=14   -- between cars on the first stage
least_traffic_gap=7
