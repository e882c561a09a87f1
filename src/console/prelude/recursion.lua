-- Deep recursion. A flood fill goes 16,384 calls deep, which PICO-8 allows and LuaJIT's stack does
-- not hold. So a function that calls itself moves to a new coroutine when this one is deep.

local create, resume, yield, status, running = coroutine.create, coroutine.resume, coroutine.yield, coroutine.status, coroutine.running
local getinfo = debug.getinfo

-- Measuring the depth is slow, so only one call in so many does.
local CALLS_A_MEASURE = 200
-- There is room for this many calls and the unmeasured ones, at 38 values each.
local CALLS_A_STACK = 1500
local MAX_STACKS = 40

local countdown, moving = CALLS_A_MEASURE, nil
-- For each coroutine, the one that its calls go on in; and how many came before that one.
local successors, ranks = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })

-- Whether the caller must start again with `on_new_stack`.
function helpers.is_deep()
  countdown = countdown - 1
  if countdown > 0 then return false end
  countdown = CALLS_A_MEASURE
  moving = getinfo(CALLS_A_STACK, "") and getinfo(2, "f").func
  return moving ~= nil
end

local function relay(stack, ok, ...)
  if not ok then error((...), 0) end
  if status(stack) ~= "dead" then return relay(stack, resume(stack, yield(...))) end
  -- This stack is as deep as before.
  successors[running()], countdown = nil, 0
  return ...
end

function helpers.on_new_stack(...)
  local stack, rank = create(moving), (ranks[running()] or 1) + 1
  if rank > MAX_STACKS then error("stack overflow", 0) end
  successors[running()], ranks[stack] = stack, rank
  return relay(stack, resume(stack, ...))
end

-- The coroutine that holds the innermost calls of this one.
function driver.innermost(thread)
  while successors[thread] do thread = successors[thread] end
  return thread
end
