-- Binds the API table's Rust functions through the FFI, and adds their forms that take tables or
-- many values.

local reply = ffi.cast("const double *", pointers.reply)

local function entry(arity, pointer, text)
  local signature = "double (*)(void *, int, int" .. (text or "") .. string.rep(", double", arity) .. ")"
  return { arity = arity, call = ffi.cast(signature, pointer) }
end
local entries = { entry(2, pointers.call2), entry(5, pointers.call5), entry(10, pointers.call10) }
local text_entry = entry(4, pointers.call_with_text, ", const char *, size_t")

local function encode(value)
  if value == nil then return NIL end
  if type(value) == "boolean" then return value and TRUE or FALSE end
  return as_number(value) or OTHER
end

local function decode(mark)
  if mark == TRUE then return true end
  if mark == FALSE then return false end
  if mark == NIL then return nil end
end

-- A function that passes on its arguments and returns the reply. Each is compiled from source of
-- its own, as the JIT treats upvalues as constants only in functions with few closures.
local function bind(index, params, results, has_text)
  local target = has_text and text_entry or entries[params <= 2 and 1 or params <= 5 and 2 or 3]
  local names, values, replies = {}, {}, {}
  for i = 1, target.arity do
    names[i] = "a" .. i
    values[i] = i > params and "0" or string.gsub("n<# and 0 or type(a#)=='number' and a# or encode(a#)", "#", i)
  end
  for i = 1, results do replies[i] = "reply[" .. i - 1 .. "]" end
  local source = {
    "local call, bridge, reply, spend, encode, decode, text_of, type, select = ... ",
    "return function(...) ",
    "local n, ", table.concat(names, ","), " = select('#', ...), ... ",
    has_text and "local text = text_of(a1) " or "",
    "spend(call(bridge, ", index, ", n, ", has_text and "text, #text, " or "", table.concat(values, ","), ")) ",
    results == 0 and "" or "local first = reply[0] if first >= " .. ABSENT .. " then return decode(first) end ",
    results == 0 and "" or "return first" .. (results > 1 and "," or "") .. table.concat(replies, ",", 2),
    " end",
  }
  return loadstring(table.concat(source), "=prelude")(target.call, bridge, reply, spend, encode, decode, helpers.text, type, select)
end

for index, spec in ipairs(pointers.natives) do
  native[spec.name] = bind(index - 1, spec.params, spec.results, spec.has_text)
  api[spec.name] = native[spec.name]
end

-- A native's arguments must stay within a number's range.
local function offset(address, distance)
  return (address + distance + 32768) % 65536 - 32768
end

local function peek_many(peek, width, address, count)
  address, count = integer(address), integer(count)
  local values = new_table(math.max(count, 0), 0)
  for i = 1, count do values[i] = peek(offset(address, (i - 1) * width)) end
  return spread(values, 1, count)
end

local function poke_many(poke, width, address, values, count)
  address = integer(address)
  for i = 1, count do poke(offset(address, (i - 1) * width), values[i]) end
  return 0
end

local function peeker(peek, width)
  return function(address, ...)
    if select("#", ...) == 0 then return (peek(address)) end
    return peek_many(peek, width, address, ...)
  end
end

local function poker(poke, width)
  return function(address, ...)
    local count = select("#", ...)
    if count <= 1 then return (poke(address, ...)) end
    return poke_many(poke, width, address, { ... }, count)
  end
end

api.peek, api.peek2, api.peek4 = peeker(native.peek, 1), peeker(native.peek2, 2), peeker(native.peek4, 4)
api.poke, api.poke2, api.poke4 = poker(native.poke, 1), poker(native.poke2, 2), poker(native.poke4, 4)

local pal = native.pal
function api.pal(...)
  local swaps, palette = ...
  if type(swaps) ~= "table" then return pal(...) end
  local step, subject, at, state = helpers.iterate(api.next, swaps)
  while true do
    local colour, shown_as
    at, state, colour, shown_as = step(subject, at, state)
    if colour == nil then return end
    if type(colour) == "number" then pal(colour, shown_as, palette or 0) end
  end
end

api.mapdraw = api.map
