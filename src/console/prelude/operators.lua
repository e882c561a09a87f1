-- The operators. Each is exact in doubles for numbers whose result is in range, and leaves
-- overflow to Rust.

-- The body of each, for numbers `a` and `b`. `r * r < 2 ^ 30` is the range check: one comparison,
-- and false for infinities and NaN.
local FORMULAS = {
  __add = "local r = a + b if r * r < 2 ^ 30 then return r end return (exact_add(a, b))",
  __sub = "local r = a - b if r * r < 2 ^ 30 then return r end return (exact_add(a, -b))",
  __mul = "local r = a * b if r * r < 2 ^ 30 then return floor(r * 65536) / 65536 end return (exact_mul(a, b))",
  __div = "return (divide(a, b))",
  __idiv = "return (floor(divide(a, b)))",
  __mod = "return b == 0 and 0 or a % abs(b)",
  __pow = "spend(b % 1 == 0 and 16 or 32) return (exact_pow(a, b))",
  __and = "return band(a * 65536, b * 65536) / 65536",
  __or = "return bor(a * 65536, b * 65536) / 65536",
  __xor = "return bxor(a * 65536, b * 65536) / 65536",
  __shl = "return (shift(a, floor(b)))",
  __lshr = "return (shift(a, -floor(b)))",
  __shr = "if b < 0 then return (shift(a, -floor(b))) end return arshift(a * 65536, b < 31 and floor(b) or 31) / 65536",
  __rotl = "return rol(a * 65536, floor(b)) / 65536",
  __rotr = "return ror(a * 65536, floor(b)) / 65536",
}
local UNARY_FORMULAS = {
  __unm = "return a == -32768 and a or -a",
  __not = "return bnot(a * 65536) / 65536",
  __peek = "return (peek(a))",
  __peek2 = "return (peek2(a))",
  __peek4 = "return (peek4(a))",
}

local ceil, min, max, lshift, rshift = math.ceil, math.min, math.max, bit.lshift, bit.rshift

local function exact(pointer)
  return ffi.cast("double (*)(double, double)", pointer)
end
local exact_div = exact(pointers.div)

-- What the formulas use.
local scope = {
  type = type, floor = floor, abs = math.abs, spend = spend,
  band = bit.band, bor = bit.bor, bxor = bit.bxor, bnot = bit.bnot, arshift = bit.arshift, rol = bit.rol, ror = bit.ror,
  exact_add = exact(pointers.add), exact_mul = exact(pointers.mul), exact_pow = exact(pointers.pow),
  peek = native.peek, peek2 = native.peek2, peek4 = native.peek4,
}

-- Towards zero, with no branch on the sign.
function scope.divide(a, b)
  local r = a / b * 65536
  if r * r < 2 ^ 62 then return (max(floor(r), 0) + min(ceil(r), 0)) / 65536 end
  return (exact_div(a, b))
end

-- A logical shift: left for a positive count, right for a negative one.
function scope.shift(a, count)
  if count >= 32 or count <= -32 then return 0 end
  return (count >= 0 and lshift(a * 65536, count) or rshift(a * 65536, -count)) / 65536
end

-- The lowering names the operands that it expects to be numbers, such as the results of other
-- operators, and those go unchecked while `trusted` holds. It is never assigned, so that the JIT
-- takes it for a constant.
local trusted = true
local function is_trusted() return trusted end

function driver.distrust()
  if not trusted then return end
  debug.setupvalue(is_trusted, 1, false)
  jit.flush()
end

local function checked(result)
  if type(result) ~= "number" and trusted then driver.distrust() end
  return result
end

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
function scope.mixed(event, a, b)
  local x, y = as_number(a), as_number(b)
  if x and y then return (helpers[event](x, y)) end
  return (checked(overloaded(event, a, b, "perform arithmetic on", x and 2 or 1)))
end

local CHECKS = {
  [""] = "type(a) == 'number' and type(b) == 'number'",
  _a = "type(b) == 'number' and (trusted or type(a) == 'number')",
  _b = "type(a) == 'number' and (trusted or type(b) == 'number')",
  _ab = "trusted or type(a) == 'number' and type(b) == 'number'",
}
local UNARY_CHECKS = { [""] = "type(a) == 'number'", _a = "trusted or type(a) == 'number'" }

-- `__add` checks both operands; `__add_a`, `__add_b` and `__add_ab` trust those that they name.
setmetatable(helpers, {
  __index = function(_, name)
    local event, expected = string.match(name, "^(__%w+)(.*)")
    local unary = UNARY_FORMULAS[event]
    local second = event == "__unm" and "a" or unary and "0" or "b"
    local source = string.format(
      "function(%s) if %s then %s end return (mixed('%s', a, %s)) end",
      unary and "a" or "a, b", (unary and UNARY_CHECKS or CHECKS)[expected], unary or FORMULAS[event], event, second
    )
    helpers[name] = compile(source, scope, is_trusted)
    return helpers[name]
  end,
})

function helpers.__concat(a, b)
  local x, y = type(a) == "string" and a or as_string(a), type(b) == "string" and b or as_string(b)
  if x and y then
    cycles = cycles - (#x + #y) / 32
    return x .. y
  end
  return (overloaded("__concat", a, b, "concatenate", x and 2 or 1))
end

-- The left side of a `<` or the like that may be between strings.
function helpers.compared(value)
  if type(value) == "string" then spend_on_bulk(#value) end
  return value
end

-- The JIT cannot know this for a constant. If it saw through a length, it would guess the next one
-- from `t[#t+1]=v`, and so give another answer than the interpreter for a table with holes.
local one
one = 1

function helpers.__len(value)
  if type(value) ~= "table" and type(value) ~= "string" then fail("get length of", value, 1) end
  local length = #value
  if type(length) ~= "number" then return (checked(length)) end
  if length < 32768 then return length * one end
  return bit.tobit(length * 65536) / 65536
end

-- A table's length as the list functions see it.
local __len = helpers.__len
function helpers.length(list)
  local length = not getmetatable(list) and #list
  if length and length < 32768 then return length * one end
  return (checked_integer(__len(list), "object length"))
end

-- The lowering's flat forms of long chains: `join(a, b, c)` and `chain(a):apply(op, b).value`.
function helpers.join(...)
  local parts, count = list_of(...), select("#", ...)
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

function helpers.index(table, key)
  return table[key]
end

function helpers.invoke(object, name, ...)
  return object[name](object, ...)
end

local function bound(value, what)
  return as_number(value) or error("'for' " .. what .. " must be a number", 0)
end

-- The bounds of a numeric for. It never steps onto the largest number, and a step of 0 runs no pass.
function helpers.range(first, last, step)
  if type(first) ~= "number" or type(last) ~= "number" or type(step) ~= "number" then
    first, last, step = bound(first, "initial value"), bound(last, "limit"), bound(step, "step")
  end
  if step == 0 then return 1, 0, 1 end
  if last == 32768 - 2 ^ -16 and first < last and step > 0 then return first, last - 2 ^ -16, step end
  return first, last, step
end
