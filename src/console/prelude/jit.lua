-- The settings of the JIT and the garbage collector. Results never depend on them.

-- Every operator is an inlined call, so traces are far longer than LuaJIT expects.
jit.opt.start( "maxrecord=6000", "maxsnap=2000", "maxirconst=2000", "maxside=200", "loopunroll=16")

-- A full cache is emptied, which keeps memory flat however long a cart runs.
jit.opt.start("maxtrace=4000", "maxmcode=2048")

-- Compiling an operation costs about as much as interpreting it a hundred times.
jit.opt.start("hotloop=100", "hotexit=220", "tryside=2")

-- Many paths grow hot in the same frame, so compiling stops for the step once it has taken this long.
local SECONDS_A_STEP = 0.002
local clock, started, spent = os.clock, 0, 0

jit.attach(function(event)
  if event == "start" then
    started = clock()
  elseif event == "stop" or event == "abort" then
    spent = spent + clock() - started
    if spent > SECONDS_A_STEP then jit.off() end
  end
end, "trace")

-- Garbage may pile up to this, plus a quarter of the heap.
local SPARE_KILOBYTES = 1536

function driver.begin_step()
  collectgarbage("setpause", 125 + 100 * SPARE_KILOBYTES / gcinfo())
  if spent > SECONDS_A_STEP then jit.on() end
  spent = 0
end

if interpret then jit.off() end
