-- The prelude is these files joined into one chunk. The locals of this one and of templates.lua
-- are shared by all; each of the others is a block of its own.
--
-- The JIT inlines what carts call here, so hot paths make no closures, enter no loops and avoid
-- tail calls. Strings have no methods, since their metatable is the cart's.

local host, pointers, interpret = ...

local ffi = require("ffi")
local new_table = require("table.new")
local type, select, rawget, rawset, rawequal = type, select, rawget, rawset, rawequal
local error, getmetatable, setmetatable = error, debug.getmetatable, setmetatable
local floor = math.floor

local api = {} -- what carts see
local helpers = {} -- what lowered code calls
local native = {} -- the API's Rust functions
local driver = {} -- what the console calls

-- The virtual CPU: the cycles left until the next refresh, and those spent in built-ins.
local cycles, system_cycles = 0, 0

local function spend(cost)
  cycles = cycles - cost
  system_cycles = system_cycles + cost
end

helpers.instantiate = pointers.instantiate
helpers.settle = gcinfo -- any cheap function that the JIT must step around

-- Work that PICO-8 does for nothing is charged when there is much of it, so that no loop of it
-- holds up a refresh.
local function spend_on_bulk(size)
  if size > 256 then cycles = cycles - size / 4 end
end

function helpers.paid(cost, value)
  cycles = cycles - cost
  return value
end

local bridge = ffi.cast("void *", pointers.bridge)
local ABSENT, NIL, FALSE, TRUE, OTHER = unpack(pointers.marks)

local parse_number, format_number
do
  local parse = ffi.cast("double (*)(const char *, size_t)", pointers.parse)
  local format = ffi.cast("int (*)(double, char *)", pointers.format)
  local digits, to_string = ffi.new("char[16]"), ffi.string

  function parse_number(text)
    spend_on_bulk(#text)
    local number = parse(text, #text)
    if number < ABSENT then return number end
    return nil
  end

  -- Carts make keys such as `x..","..y` all the time, so small whole numbers keep their texts.
  local texts = new_table(1024, 0)

  function format_number(number)
    local index = number + 128
    local is_small = bit.band(index, 1023) == index
    local text = is_small and texts[index] or to_string(digits, format(number, digits))
    if is_small then texts[index] = text end
    return text
  end
end

-- A number or a numeric string as a number; nil for anything else.
local function as_number(value)
  if type(value) == "number" then return value end
  if type(value) == "string" then return (parse_number(value)) end
  return nil
end

-- A string or a number as a string; nil for anything else.
local function as_string(value)
  if type(value) == "string" then return value end
  if type(value) == "number" then return (format_number(value)) end
  return nil
end

-- Library functions take anything that is not a number as 0.
local function number(value)
  if type(value) == "number" then return value end
  return as_number(value) or 0
end

local function integer(value)
  return (floor(type(value) == "number" and value or as_number(value) or 0))
end

-- For the few functions that insist on a number.
local function checked_integer(value, what)
  return (floor(as_number(value) or error(what .. " is not a number", 0)))
end

local function metamethod(value, name)
  local metatable = getmetatable(value)
  return metatable and rawget(metatable, name)
end

local function check_type(value, wanted, caller)
  if type(value) ~= wanted then
    error("bad argument to '" .. caller .. "' (" .. wanted .. " expected, got " .. type(value) .. ")", 0)
  end
end

-- Tables, functions and coroutines are numbered in order of first need: addresses vary by run.
local serial
do
  local serials, count = setmetatable({}, { __mode = "k" }), 0
  function serial(object)
    local known = serials[object]
    if known then return known end
    count = count + 1
    serials[object] = count
    return count
  end
end
