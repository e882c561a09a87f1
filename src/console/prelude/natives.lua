-- Binds the API table's Rust functions through the FFI, and adds their forms that take tables or
-- many values.

local reply = ffi.cast("const double *", pointers.reply)

local function encode(value)
  if value == nil then return NIL end
  if type(value) == "boolean" then return value and TRUE or FALSE end
  return as_number(value) or OTHER
end

local MAX_PRINTED = 65536
local text_of = helpers.text

local function printed_text(value)
  local text = text_of(value)
  return #text > MAX_PRINTED and string.sub(text, 1, MAX_PRINTED) or text
end

local function decode(mark)
  if mark == TRUE then return true end
  if mark == FALSE then return false end
  if mark == NIL then return nil end
end

-- A function that passes on its arguments and returns the reply. Each is compiled from source of
-- its own, as the JIT treats upvalues as constants only in functions with few closures.
local function bind(spec)
  local names, values, replies = {}, {}, { "first" }
  for i = 1, spec.arity do
    names[i] = "a" .. i
    values[i] = i > spec.params and "0" or string.gsub("n<# and 0 or type(a#)=='number' and a# or encode(a#)", "#", i)
  end
  for i = 2, spec.results do replies[i] = "reply[" .. i - 1 .. "]" end
  local source = {
    "local call, bridge, reply, spend, encode, decode, text_of, type, select = ... ",
    "return function(...) local n, ", table.concat(names, ","), " = select('#', ...), ... ",
    spec.has_text and "local text = text_of(a1) a1 = nil " or "",
    "spend(call(bridge, n, ", spec.has_text and "text, #text, " or "", table.concat(values, ","), ")) ",
    spec.results == 0 and "" or "local first = reply[0] if first >= " .. ABSENT .. " then return decode(first) end ",
    spec.results == 0 and "" or "return " .. table.concat(replies, ","),
    " end",
  }
  local signature = "double (*)(void *, int" .. (spec.has_text and ", const char *, size_t" or "") .. string.rep(", double", spec.arity) .. ")"
  local call = ffi.cast(signature, spec.address)
  return loadstring(table.concat(source), "=prelude")(call, bridge, reply, spend, encode, decode, printed_text, type, select)
end

for _, spec in ipairs(pointers.natives) do
  native[spec.name] = bind(spec)
  api[spec.name] = native[spec.name]
end

-- A native's arguments must stay within a number's range.
local function offset(address, distance)
  return (address + distance + 32768) % 65536 - 32768
end

local function peek_many(peek, width, address, count)
  address, count = integer(address), integer(count)
  spend_on_bulk(count)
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
