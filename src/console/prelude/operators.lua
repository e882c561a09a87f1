-- The operators. Each is exact in doubles for numbers whose result is in range, and leaves
-- overflow to Rust.

local abs, ceil, min, max = math.abs, math.ceil, math.min, math.max
local tobit, band, bor, bxor, bnot = bit.tobit, bit.band, bit.bor, bit.bxor, bit.bnot
local lshift, rshift, arshift, rol, ror = bit.lshift, bit.rshift, bit.arshift, bit.rol, bit.ror

local function exact(pointer)
  return ffi.cast("double (*)(double, double)", pointer)
end
local exact_add, exact_mul, exact_div, exact_pow = exact(pointers.add), exact(pointers.mul), exact(pointers.div), exact(pointers.pow)

-- The console puts the operand's name in place of its position.
local function fail(action, value, position)
  error("attempt to " .. action .. " operand '" .. position .. "' (a " .. type(value) .. " value)", 0)
end

local function overloaded(event, a, b, action, culprit)
  local handler = metamethod(a, event) or metamethod(b, event)
  if not handler then fail(action, (select(culprit, a, b)), culprit) end
  return (handler(a, b))
end

-- An operator on anything but two numbers.
local function mixed(event, a, b)
  local handler = type(a) == "table" and metamethod(a, event)
  if handler then return (handler(a, b)) end
  local x, y = as_number(a), as_number(b)
  if x and y then return (helpers[event](x, y)) end
  return (overloaded(event, a, b, "perform arithmetic on", x and 2 or 1))
end

-- `r * r < 2 ^ 30` is the range check: one comparison, and false for infinities and NaN.
function helpers.__add(a, b)
  if type(a) == "number" and type(b) == "number" then
    local r = a + b
    if r * r < 2 ^ 30 then return r end
    return (exact_add(a, b))
  end
  return (mixed("__add", a, b))
end

function helpers.__sub(a, b)
  if type(a) == "number" and type(b) == "number" then
    local r = a - b
    if r * r < 2 ^ 30 then return r end
    return (exact_add(a, -b))
  end
  return (mixed("__sub", a, b))
end

function helpers.__mul(a, b)
  if type(a) == "number" and type(b) == "number" then
    local r = a * b
    if r * r < 2 ^ 30 then return floor(r * 65536) / 65536 end
    return (exact_mul(a, b))
  end
  return (mixed("__mul", a, b))
end

function helpers.__div(a, b)
  if type(a) == "number" and type(b) == "number" then
    local r = a / b
    -- Towards zero, with no branch on the sign. The JIT cannot compile math.modf.
    if r * r < 2 ^ 30 then return (max(floor(r * 65536), 0) + min(ceil(r * 65536), 0)) / 65536 end
    return (exact_div(a, b))
  end
  return (mixed("__div", a, b))
end
local divide = helpers.__div

function helpers.__idiv(a, b)
  if type(a) == "number" and type(b) == "number" then return (floor(divide(a, b))) end
  return (mixed("__idiv", a, b))
end

function helpers.__mod(a, b)
  if type(a) == "number" and type(b) == "number" then return b == 0 and 0 or a % abs(b) end
  return (mixed("__mod", a, b))
end

function helpers.__pow(a, b)
  if type(a) == "number" and type(b) == "number" then
    spend(b % 1 == 0 and 16 or 32)
    return (exact_pow(a, b))
  end
  return (mixed("__pow", a, b))
end

function helpers.__unm(a)
  if type(a) == "number" then return a == -32768 and a or -a end
  return (mixed("__unm", a, a))
end

function helpers.__and(a, b)
  if type(a) == "number" and type(b) == "number" then return band(a * 65536, b * 65536) / 65536 end
  return (mixed("__and", a, b))
end

function helpers.__or(a, b)
  if type(a) == "number" and type(b) == "number" then return bor(a * 65536, b * 65536) / 65536 end
  return (mixed("__or", a, b))
end

function helpers.__xor(a, b)
  if type(a) == "number" and type(b) == "number" then return bxor(a * 65536, b * 65536) / 65536 end
  return (mixed("__xor", a, b))
end

function helpers.__not(a)
  if type(a) == "number" then return bnot(a * 65536) / 65536 end
  return (mixed("__not", a, a))
end

-- A logical shift: left for a positive count, right for a negative one.
local function shift(a, count)
  if count >= 32 or count <= -32 then return 0 end
  return (count >= 0 and lshift(a * 65536, count) or rshift(a * 65536, -count)) / 65536
end

function helpers.__shl(a, b)
  if type(a) == "number" and type(b) == "number" then return (shift(a, floor(b))) end
  return (mixed("__shl", a, b))
end

function helpers.__lshr(a, b)
  if type(a) == "number" and type(b) == "number" then return (shift(a, -floor(b))) end
  return (mixed("__lshr", a, b))
end

function helpers.__shr(a, b)
  if type(a) == "number" and type(b) == "number" then
    if b < 0 then return (shift(a, -floor(b))) end
    return arshift(a * 65536, b < 31 and floor(b) or 31) / 65536
  end
  return (mixed("__shr", a, b))
end

function helpers.__rotl(a, b)
  if type(a) == "number" and type(b) == "number" then return rol(a * 65536, floor(b)) / 65536 end
  return (mixed("__rotl", a, b))
end

function helpers.__rotr(a, b)
  if type(a) == "number" and type(b) == "number" then return ror(a * 65536, floor(b)) / 65536 end
  return (mixed("__rotr", a, b))
end

local function peek_operator(event, peek)
  helpers[event] = function(a)
    if type(a) == "number" then return (peek(a)) end
    return (mixed(event, a, a))
  end
end
peek_operator("__peek", native.peek)
peek_operator("__peek2", native.peek2)
peek_operator("__peek4", native.peek4)

function helpers.__concat(a, b)
  local x, y = as_string(a), as_string(b)
  if x and y then
    cycles = cycles - (#x + #y) / 32
    return x .. y
  end
  return (overloaded("__concat", a, b, "concatenate", x and 2 or 1))
end

-- The JIT cannot know this for a constant. If it saw through a length, it would guess the next one
-- from `t[#t+1]=v`, and so give another answer than the interpreter for a table with holes.
local one
one = 1

function helpers.__len(value)
  if type(value) ~= "table" and type(value) ~= "string" then fail("get length of", value, 1) end
  local length = #value
  if type(length) ~= "number" then return length end
  if length < 32768 then return length * one end
  return tobit(length * 65536) / 65536
end

-- The lowering's flat forms of long chains: `join(a, b, c)` and `chain(a):apply(op, b).value`.
function helpers.join(...)
  local parts, count = { ... }, select("#", ...)
  local joined = parts[count]
  for i = count - 1, 1, -1 do joined = helpers.__concat(parts[i], joined) end
  return joined
end

local function apply(chain, operator, operand)
  chain.value = operator(chain.value, operand)
  return chain
end

function helpers.chain(value)
  return { value = value, apply = apply }
end

function helpers.swapped(operator, b, a)
  return (operator(a, b))
end

function helpers.invoke(object, name, ...)
  return object[name](object, ...)
end

local function bound(value, what)
  return as_number(value) or error("'for' " .. what .. " must be a number", 0)
end

-- The bounds of a numeric for. It never steps onto the largest number, and a step of 0 runs no pass.
function helpers.range(first, last, step)
  local LARGEST = 32768 - 2 ^ -16
  first, last, step = bound(first, "initial value"), bound(last, "limit"), bound(step, "step")
  if step == 0 then return 1, 0, 1 end
  if last == LARGEST and first < last and step > 0 then return first, last - 2 ^ -16, step end
  return first, last, step
end
