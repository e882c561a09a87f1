-- The main loop, the clock and coroutines. The cart runs in a coroutine, and hands control to the
-- console by yielding SIGNAL, which `coresume` passes up through the cart's own coroutines.

local create, resume, yield, status, running = coroutine.create, coroutine.resume, coroutine.yield, coroutine.status, coroutine.running

local SIGNAL = {}
local CYCLES_A_SECOND = 2 ^ 23
-- How many refreshes a menu callback or a line at the prompt may take.
local MAX_ASIDE_REFRESHES = 300

local main, top_level, exports
local fps, ticks = 30, 2 -- ticks are 60ths of a second
local granted = 0 -- cycles handed out since the last frame
local in_main_loop, holding, every_refresh = false, false, false
local reason -- why control went to the console: "frame", "busy", "ended" or "failed"
local failure, failed_thread

local function signal(why)
  reason = why
  yield(SIGNAL)
end

-- PICO-8 keeps up with a main loop that needs twice its CPU, by skipping `_draw`s. Gravel gives
-- such a frame the cycles instead.
local function grant()
  local amount = CYCLES_A_SECOND / fps * (in_main_loop and not every_refresh and 2 or 1)
  cycles, granted = cycles + amount, granted + amount
end

local function advance_clock()
  ticks = ticks + (fps == 30 and 2 or 1)
end

local function end_frame()
  signal("frame")
  cycles, granted, system_cycles, holding = 0, 0, 0, false
  grant()
end

function helpers.overdue()
  while cycles < 0 do
    signal("busy")
    grant()
    if not in_main_loop then
      advance_clock()
      host.update_buttons(fps, true)
    end
  end
end

function api.flip()
  if cycles < 0 then helpers.overdue() end
  end_frame()
  if not in_main_loop then advance_clock() end
  host.update_buttons(fps)
end

function api.holdframe() holding = true end
function api._update_buttons() host.update_buttons(fps) end

-- The refresh under way keeps its budget.
function api._set_fps(rate)
  rate = integer(rate)
  fps = (rate == 60 or rate == 15) and rate or 30
end

function api.time()
  return bit.tobit(floor(ticks * 65536 / 60)) / 65536
end
api.t = api.time

-- The share of this frame's CPU used so far, in all and by built-ins; and the frame rate.
function driver.load()
  return (granted - cycles) * fps / CYCLES_A_SECOND, system_cycles * fps / CYCLES_A_SECOND, fps
end

function driver.stop() signal("ended") end

-- Ends the cart with an error that no `coresume` can catch.
function driver.fail(message, thread)
  failure, failed_thread = message, thread or running()
  signal("failed")
end

-- The cart's calls under way in a coroutine, innermost first: each a line and its function's line.
-- LuaJIT forgets the line of a call that fails by itself, but puts it in the message.
local function calls(thread, message)
  local failed_line = type(message) == "string" and tonumber(string.match(message, "^cart:(%d+): "))
  local found = {}
  thread = driver.innermost(thread)
  for level = 0, 200 do
    local info = debug.getinfo(thread, level, "Sl")
    if not info then break end
    if info.source == "=cart" and #found < 16 then
      local line = info.currentline > 0 and info.currentline or failed_line or info.linedefined
      found[#found + 1] = { line, info.func == top_level and 0 or info.linedefined }
    end
  end
  return found
end

local function plain_message(message)
  message = string.sub(tostring(message), 1, 2000)
  if string.find(message, "not enough memory", 1, true) then return "out of memory" end
  local chunk, rest = string.match(message, "^(%a+):%d+: (.*)")
  if chunk == "prelude" then return (string.gsub(rest, "%a+ '[%w_]+' %((a %a+ value)%)", "%1")) end
  return (chunk == "cart" or chunk == "eval") and rest or message
end

function driver.failure()
  return plain_message(failure), calls(failed_thread, failure)
end

function api.trace(thread, message)
  if type(thread) ~= "thread" then thread, message = running(), thread end
  spend(1000)
  message = as_string(message)
  spend_on_bulk(message and #message or 0)
  return (message and message .. "\n" or "") .. host.describe_calls(calls(thread))
end

local function without_trailing_nils(...)
  local count = select("#", ...)
  if count < 2 or select(count, ...) ~= nil then return ... end
  local values = list_of(...)
  while values[count] == nil do count = count - 1 end
  return spread(values, 1, count)
end

local function resumed(thread, ok, ...)
  if ok then
    if not rawequal(..., SIGNAL) then return without_trailing_nils(true, ...) end
    yield(SIGNAL)
    return resumed(thread, resume(thread))
  end
  local message = plain_message(...)
  if message == "out of memory" or string.find(message, "stack overflow$") then driver.fail((...), thread) end
  spend(200)
  return false, host.describe_error(message, calls(thread, (...)))
end

-- Each coroutine inside another takes some of the process's stack.
local MAX_NESTED_COROUTINES = 190
local nesting = 0

local function unnest(...)
  nesting = nesting - 1
  return ...
end

function api.coresume(thread, ...)
  check_type(thread, "thread", "coresume")
  cycles = cycles - 34
  spend(4)
  if status(thread) ~= "suspended" then
    return false, "cannot resume " .. (status(thread) == "dead" and "dead" or "non-suspended") .. " coroutine"
  end
  if nesting >= MAX_NESTED_COROUTINES then driver.fail("stack overflow") end
  nesting = nesting + 1
  return unnest(resumed(thread, resume(thread, ...)))
end

function api.cocreate(body)
  check_type(body, "function", "cocreate")
  return (create(body))
end

api.costatus, api.yield = status, yield

-- A top-level local of this name, or else the global.
local function lookup(name)
  if exports[name] then return exports[name]() end
  return exports._ENV()[name]
end

local function run_cart()
  top_level(driver.globals, function(variables) exports = variables end)
  if not exports then return end
  local init = lookup("_init")
  if init then init() end
  if not (lookup("_update60") or lookup("_update") or lookup("_draw")) then return end
  in_main_loop = true
  while true do
    local update60 = lookup("_update60")
    local update = update60 or lookup("_update")
    api._set_fps(update60 and 60 or 30)
    advance_clock()
    host.update_buttons(fps)
    if update then update() end
    local draw = lookup("_draw")
    if draw then draw() end
    end_frame()
  end
end

-- Compiles lowered code, sharing `cycles` with it. Returns nil and a message if LuaJIT refuses it.
local function link(source, name)
  local chunk, message = load(source, name, "t", { helpers = helpers })
  if not chunk then return nil, message end
  local cart = chunk()
  -- Code with no statements spends nothing.
  if debug.getupvalue(cart, 1) then debug.upvaluejoin(cart, 1, counters, 1) end
  return cart
end

function driver.start(source)
  local cart, message = link(source, "=cart")
  if not cart then return plain_message(message), tonumber(string.match(message, "^cart:(%d+)")) end
  main, top_level = create(run_cart), cart
  grant()
end

-- Runs the cart until it hands back control. Returns why, the frame rate, the share of the CPU
-- used, and whether the screen keeps its last picture.
function driver.step(count_every_refresh)
  every_refresh = count_every_refresh
  driver.pace_jit(reason == "busy")
  driver.pace_collector()
  local ok, value = resume(main)
  if not ok then
    reason, failure, failed_thread = "failed", value, main
  elseif status(main) == "dead" then
    reason = "ended"
  elseif not rawequal(value, SIGNAL) then
    -- A yield outside the cart's coroutines waits for the next refresh.
    reason = "busy"
    if not in_main_loop then advance_clock() end
  end
  return reason, fps, (driver.load()), holding or in_main_loop
end

-- Runs cart code between steps, on a CPU budget of its own. Returns a reason, then its results.
function driver.aside(action, ...)
  local saved = { cycles, granted, system_cycles, ticks, nesting }
  local thread = create(action)
  cycles = CYCLES_A_SECOND
  local results = table.pack(resume(thread, ...))
  for _ = 1, MAX_ASIDE_REFRESHES do
    if status(thread) == "dead" or rawequal(results[2], SIGNAL) and (reason == "ended" or reason == "failed") then break end
    results = table.pack(resume(thread))
  end
  cycles, granted, system_cycles, ticks, nesting = unpack(saved)
  if not results[1] then
    failure, failed_thread = results[2], thread
  elseif status(thread) == "dead" then
    return "returned", spread(results, 2, math.min(results.n, 100))
  elseif reason == "ended" then
    return "ended"
  elseif reason ~= "failed" then
    failure, failed_thread = "this call does not return", thread
  end
  return "failed"
end

driver.link = link
function driver.exports() return exports or {} end
