-- Functions compiled from templates. Like those of base.lua, this file's locals are shared by all.
--
-- The JIT takes a function's upvalues for constants only while its source has few closures, and a
-- loop cuts its traces short. So each variant of a hot function gets a source of its own.

local function counters() return cycles, system_cycles end

-- Compiles a function. It has the fields of `scope` as constants, and shares the CPU's counters
-- and the upvalues of `neighbour`.
local function compile(source, scope, neighbour)
  local header = { "local scope, cycles, system_cycles, trusted = ..." }
  for name in pairs(scope) do
    if string.find(source, name, 1, true) then header[#header + 1] = "local " .. name .. " = scope." .. name end
  end
  local compiled = assert(loadstring(table.concat(header, " ") .. " return " .. source, "=prelude"))(scope)
  for index = 1, debug.getinfo(compiled, "u").nups do
    local name = debug.getupvalue(compiled, index)
    if name == "cycles" then debug.upvaluejoin(compiled, index, counters, 1) end
    if name == "system_cycles" then debug.upvaluejoin(compiled, index, counters, 2) end
    if name == "trusted" then debug.upvaluejoin(compiled, index, neighbour, 1) end
  end
  return compiled
end

-- `count` copies of a template with commas between them, each with its number in place of #.
local function joined(template, count)
  local pieces = {}
  for i = 1, count do pieces[i] = string.gsub(template, "#", i) end
  return table.concat(pieces, ",")
end

local SHORT_LIST = 24

-- A function for each length of a short list, compiled from `source(length)` at first need.
local function for_each_length(source)
  return setmetatable({}, {
    __index = function(functions, count)
      functions[count] = compile(source(count), {})
      return functions[count]
    end,
  })
end

local spread, list_of
do
  local unpack, unpack_many, pack = unpack, pointers.unpack_many, table.pack
  local spreaders = for_each_length(function(count)
    return "function(list, before) return " .. joined("list[before+#]", count) .. " end"
  end)
  local listers = for_each_length(function(count)
    return "function(" .. joined("v#", count) .. ") return {" .. joined("v#", count) .. "} end"
  end)

  -- The values list[first..last], read raw. LuaJIT's own unpack stops short of 8000.
  function spread(list, first, last)
    if last < first then return end
    if last - first < SHORT_LIST and not getmetatable(list) then return spreaders[last - first + 1](list, first - 1) end
    if last - first < 7000 then return unpack(list, first, last) end
    return unpack_many(list, first, last)
  end

  -- `{...}`, at its exact size. `#` depends on a table's size once it has holes, and LuaJIT's
  -- interpreter and compiler each pick another size than PICO-8 does.
  function list_of(...)
    local count = select("#", ...)
    if count <= SHORT_LIST then return (listers[count](...)) end
    local list = pack(...)
    list.n = nil
    return list
  end
end
