-- Looking into a running cart: its memory use, and the debugging prompt.

-- PICO-8's sizes in bytes, roughly. LuaJIT's own count depends on what it has compiled, and
-- frames must not.
local TABLE, SLOT, FIELD, STRING, FUNCTION, UPVALUE, THREAD, BASE = 32, 8, 20, 17, 20, 20, 440, 12000

local function measure()
  local bytes, visits, seen, queue, queued = BASE, 0, {}, {}, 0
  local function visit(value)
    local kind = type(value)
    visits = visits + 1
    if kind == "number" or kind == "boolean" or value == nil or seen[value] then return end
    seen[value] = true
    if kind == "string" then
      bytes = bytes + STRING + #value
    elseif kind == "thread" then
      bytes = bytes + THREAD
    else
      queued = queued + 1
      queue[queued] = value
    end
  end
  visit(driver.globals)
  visit(driver.exports())
  while queued > 0 do
    local object = queue[queued]
    queued = queued - 1
    if type(object) == "table" then
      bytes = bytes + TABLE
      visit(getmetatable(object))
      for key, value in next, object do
        bytes = bytes + (type(key) == "number" and SLOT or FIELD)
        visit(key)
        visit(value)
      end
    elseif debug.getinfo(object, "S").source == "=cart" then
      bytes = bytes + FUNCTION
      for index = 1, debug.getinfo(object, "u").nups do
        local name, value = debug.getupvalue(object, index)
        if string.find(name, "^_v%d") or string.find(name, "^shared") then
          bytes = bytes + UPVALUE
          visit(value)
        end
      end
    end
  end
  return bytes / 1024, visits
end

-- The first few questions are answered afresh; later ones once enough have been asked to pay for
-- the walk.
local function gauge()
  local kilobytes, visits, asked, due = 0, 0, 0, 0
  return function()
    asked = asked + 1
    if asked >= due then
      kilobytes, visits = measure()
      due = asked < 8 and 0 or asked + visits / 20
    end
    return kilobytes
  end
end

-- The cart and the host each have their own, so that looking does not change what the cart sees.
driver.kilobytes, driver.meter = gauge(), gauge()

-- The prompt's `_ENV`: the cart's top-level locals, then its globals.
local scope = setmetatable({}, {
  __index = function(_, name)
    local read = driver.exports()[name]
    if read then return read() end
    return driver.globals[name]
  end,
  __newindex = function(_, name, value)
    local read = driver.exports()[name]
    if not read then
      driver.globals[name] = value
    elseif string.find(debug.getupvalue(read, 1), "^_v%d") then
      debug.setupvalue(read, 1, value)
      driver.distrust()
      jit.flush() -- compiled code may have taken it for a constant
    else
      error("the prompt cannot assign to this local", 0)
    end
  end,
})

local SHOWN_FIELDS, SHOWN_DEPTH = 20, 2

local function describe(value, depth)
  if value == nil then return "nil" end
  if type(value) == "string" and depth > 0 then return '"' .. value .. '"' end
  if type(value) ~= "table" or depth == SHOWN_DEPTH or metamethod(value, "__tostring") then return helpers.text(value) end
  local keys, fields = helpers.sorted_keys(value, 0) or { count = 0 }, {}
  for i = 1, math.min(keys.count, SHOWN_FIELDS) do
    local key = keys[i]
    local label = key == i and "" or type(key) == "string" and key .. "=" or "[" .. helpers.text(key) .. "]="
    fields[i] = label .. describe(rawget(value, key), depth + 1)
  end
  return "{" .. table.concat(fields, ", ") .. (keys.count > SHOWN_FIELDS and ", ...}" or "}")
end

-- Returns a reason, and the results as text.
function driver.eval(source)
  return driver.aside(function()
    local results = table.pack(assert(driver.link(source, "=eval"))(scope, function() end))
    for i = 1, results.n do results[i] = describe(results[i], 0) end
    return table.concat(results, "\t")
  end)
end
