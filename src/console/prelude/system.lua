-- The functions that reach the console and its host: status, saves, other carts and the menu.

local print, peek4, poke4 = native.print, native.peek4, native.poke4
local text_of, flip = helpers.text, api.flip

local function print_in_parts(frames, right, bottom)
  while frames > 0 do
    for _ = 1, frames do flip() end
    frames, right, bottom = host.resume_print()
  end
  return right, bottom
end

local pause = ffi.cast("int (*)(void *)", pointers.print_pause)
function api.print(...)
  if select("#", ...) == 0 then return end
  local right, bottom = print(...)
  local frames = pause(bridge)
  if frames > 0 then return print_in_parts(frames, right, bottom) end
  return right, bottom
end

-- Calls that do real work for the host take CPU time, so that a loop of them lets it keep up.
local FILE_CYCLES = 1000

function api.printh(...)
  local value, file, overwrite = ...
  if select("#", ...) == 0 then return end
  local text = text_of(value)
  spend(#text / 8 + (file and FILE_CYCLES or 0))
  host.print(text, as_string(file), not not overwrite)
end

local function fixed(fraction)
  return floor(math.min(fraction, 32767) * 65536) / 65536
end

-- The parameter string and the breadcrumb stay the same throughout a run.
local constant_stats = setmetatable({}, {
  __index = function(known, which)
    known[which] = host.stat(which, 0) or false
    return known[which]
  end,
})

function api.stat(which, argument)
  spend(32)
  which = integer(which)
  if which == 0 or which == 99 then return fixed(driver.kilobytes()) end
  if which == 6 or which == 100 then return constant_stats[which] or nil end
  local cpu, system_cpu, fps = driver.load()
  if which == 1 then return fixed(cpu) end
  if which == 2 then return fixed(system_cpu) end
  if which == 7 or which == 8 then return fps end
  return (host.stat(which, integer(argument)))
end

local SAVE_ADDRESS, has_save = 0x5e00, false

function api.cartdata(id)
  id = as_string(id)
  if not id then return false end
  spend(FILE_CYCLES)
  spend_on_bulk(#id)
  has_save = true
  return (host.cartdata(id))
end

local function save_address(index, caller)
  if not has_save then driver.fail(caller .. " called before cartdata()") end
  index = integer(index)
  return index >= 0 and index < 64 and SAVE_ADDRESS + 4 * index
end

function api.dget(index)
  local address = save_address(index, "dget")
  return address and peek4(address) or 0
end

function api.dset(index, value)
  local address = save_address(index, "dset")
  if address then poke4(address, value) end
end

local function transfer(action, ...)
  local to, from, length, cart = ...
  cart = as_string(cart)
  spend(cart and 100 * FILE_CYCLES or 64)
  length = select("#", ...) < 3 and 0x4300 or integer(length)
  spend_on_bulk(length / 4)
  action(integer(to), integer(from), length, cart)
end

function api.reload(...) transfer(host.reload, ...) end

function api.cstore(...)
  spend(10 * FILE_CYCLES)
  transfer(host.cstore, ...)
end

function api.stop(message, ...)
  if message ~= nil then print(message, ...) end
  driver.stop()
end

function api.run(parameter)
  host.run(as_string(parameter))
  driver.stop()
end

function api.load(name, breadcrumb, parameter)
  spend(100 * FILE_CYCLES)
  local message = host.load(as_string(name) or "", as_string(breadcrumb), as_string(parameter))
  if message then return false, message end
  driver.stop()
end

function api.extcmd(command, argument)
  command, argument = as_string(command) or "", as_string(argument) or ""
  spend_on_bulk(#command + #argument)
  if host.extcmd(command, argument) then driver.stop() end
end

function api.shutdown() api.extcmd("shutdown") end
api.exit = api.shutdown

-- Gravel has no file system to list, and one display. PICO-8's exports answer the same.
function api.ls() end
function api._map_display() end
api.dir = api.ls

local MENU_SIZE, menu, chosen = 5, {}, nil

function api.menuitem(index, label, callback)
  local bits = integer(index)
  local position = index == nil and chosen or bit.band(bits, 255)
  if position < 1 or position > MENU_SIZE then return end
  label = as_string(label)
  local old = index == nil and menu[position] or { ignored = bit.rshift(bits, 8) }
  menu[position] = label and { label = string.sub(label, 1, 16), callback = callback or old.callback, ignored = old.ignored }
end

function driver.menu_labels()
  local labels = {}
  for position, item in pairs(menu) do labels[position] = item.label end
  return labels
end

-- Returns a reason, and whether the menu stays open.
function driver.choose(position, buttons)
  local item = menu[position]
  if not item or type(item.callback) ~= "function" then return "returned", false end
  if bit.band(buttons, item.ignored) ~= 0 then return "returned", true end
  chosen = position
  local reason, stay = driver.aside(item.callback, buttons)
  chosen = nil
  return reason, not not stay
end
