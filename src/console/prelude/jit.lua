-- The JIT's settings, and when it may compile. Results never depend on either.

-- Every operator is an inlined call, so traces are far longer than LuaJIT expects.
jit.opt.start("maxrecord=6000", "maxsnap=2000", "maxirconst=2000", "maxside=200", "loopunroll=20")

-- A full cache is emptied, which bounds memory however long a cart runs.
jit.opt.start("maxtrace=4000", "maxmcode=2048")

-- Compiling an operation costs about as much as interpreting it a hundred times. An exit that
-- cannot be compiled is retried until its count reaches 255.
jit.opt.start("hotloop=100", "hotexit=250", "tryside=2")

-- Many paths grow hot in the same frame, so compiling stops for the step once it has taken this long.
local SECONDS_A_STEP = 0.002

-- LuaJIT's counts never fade, so in time it would compile every rare path, for little but the memory.
-- After the warm-up it therefore sleeps, while compiled code runs on. It wakes for a moment after
-- each nap, and stays awake while it finds work. All of these are in steps.
local WARM_UP, NAP, MOMENT = 1800, 100, 2

local awake_for, is_on = WARM_UP, true
local clock, started, spent = os.clock, 0, 0

local function switch(on)
  if on == is_on then return end
  is_on = on
  if on then jit.on() else jit.off() end
end

jit.attach(function(event)
  if event == "start" then
    started = clock()
  elseif event == "flush" then
    awake_for = WARM_UP
  else
    spent = spent + clock() - started
    if event == "stop" then awake_for = math.max(awake_for, MOMENT) end
    if spent > SECONDS_A_STEP then switch(false) end
  end
end, "trace")

-- A cart that has used up a refresh has work worth compiling.
function driver.pace_jit(is_busy)
  if awake_for <= -NAP or is_busy and awake_for < MOMENT then awake_for = MOMENT end
  switch(awake_for > 0 and not interpret)
  awake_for, spent = awake_for - 1, 0
end

switch(not interpret)
