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
  if mark == NIL then return nil end
  return mark == TRUE
end

-- Calls a native with the first `n` of its arguments, and returns the reply. The interpreter is slow
-- at the FFI, and a function of `...` cannot start a trace, so this part stands apart.
local function caller(spec)
  local signature = "double (*)(void *, int" .. (spec.has_text and ", const char *, size_t" or "") .. string.rep(", double", spec.arity) .. ")"
  local values = joined("n < # and 0 or type(a#) == 'number' and a# or encode(a#)", spec.arity)
  local source = {
    "function(n, ", joined("a#", spec.arity), ") ",
    spec.has_text and "local text = printed_text(a1) a1 = 0 " or "",
    "local cost = call(bridge, n, ", spec.has_text and "text, #text, " or "", values, ") ",
    "cycles, system_cycles = cycles - cost, system_cycles + cost ",
    "return ", joined("reply[# - 1]", spec.results), " end",
  }
  return compile(table.concat(source), {
    call = ffi.cast(signature, spec.address), bridge = bridge, reply = reply,
    encode = encode, printed_text = printed_text, type = type,
  })
end

-- A native as carts call it.
local function bind(spec)
  local results, body = joined("r#", spec.results), "call(select('#', ...), ...)"
  if spec.results > 0 then
    body = "local " .. results .. " = " .. body .. " if r1 < ABSENT then return " .. results .. " end if r1 > ABSENT then return (decode(r1)) end"
  end
  return compile("function(...) " .. body .. " end", { call = caller(spec), decode = decode, select = select, ABSENT = ABSENT })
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

-- Up to four values need neither a table nor a loop.
local function poke_few(poke, width, address, count, a, b, c, d)
  address = integer(address)
  poke(address, a)
  poke(offset(address, width), b)
  if count > 2 then poke(offset(address, 2 * width), c) end
  if count > 3 then poke(offset(address, 3 * width), d) end
  return 0
end

local function poke_many(poke, width, address, values, count)
  address = integer(address)
  for i = 1, count do poke(offset(address, (i - 1) * width), values[i]) end
  return 0
end

for name, width in pairs({ [""] = 1, ["2"] = 2, ["4"] = 4 }) do
  local scope = {
    peek = native["peek" .. name], poke = native["poke" .. name], width = width,
    peek_many = peek_many, poke_few = poke_few, poke_many = poke_many,
    list_of = list_of, pack = table.pack, select = select,
  }
  api["peek" .. name] = compile([[function(address, ...)
    if select("#", ...) == 0 then return (peek(address)) end
    return peek_many(peek, width, address, ...)
  end]], scope)
  api["poke" .. name] = compile([[function(address, ...)
    local count = select("#", ...)
    if count <= 1 then return (poke(address, ...)) end
    if count <= 4 then return (poke_few(poke, width, address, count, ...)) end
    -- `list_of` is compiled, but needs room on the stack for one more copy of the values.
    return poke_many(poke, width, address, (count < 256 and list_of or pack)(...), count)
  end]], scope)
end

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
