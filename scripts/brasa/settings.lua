-- What brasa.setup says of the game.

local clock = require("brasa.host.clock")
local color = require("brasa.color")
local image = require("brasa.host.image")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")
local save_names = require("brasa.save.names")
local timing = require("brasa.timing")
local types = require("brasa.host.types")
local window = require("brasa.host.window")

---What `brasa.setup` takes.
---@class brasa.Settings
---@field title? string The window's title.
---@field id? string Names the folder of the game's saves.
---@field width? integer The game's own resolution; 960 by default.
---@field height? integer 540 by default.
---@field start? string The first scene; by default the first that is defined.
---@field scaling? brasa.Scaling How the resolution fits the window; "letterbox" by default.
---@field filter? "nearest"|"linear" How images are sampled; "nearest" by default.
---@field background? brasa.Color Behind scenes that name none; black by default.
---@field fullscreen? boolean Whether the game starts filling the screen.
---@field tick_rate? integer Ticks in a second, from 1 to 1000; 60 by default.
---@field plugins? table The built-in plugins: a list of all that are wanted, or `{ name = false }` for each that is not.

---@class brasa.settings
---@field current brasa.Settings With the defaults filled in.
---@field place string Where the game called `setup`.
local settings = {}

local DEFAULTS = {
  title = "brasa",
  width = 960,
  height = 540,
  scaling = "letterbox",
  filter = "nearest",
  background = "#000",
  fullscreen = false,
  tick_rate = 60,
}

local function of_type(kind)
  return function(what, value) mistake.expect(what, kind, value) end
end

local function whole_up_to(highest)
  return function(what, value)
    if type(value) ~= "number" or value % 1 ~= 0 or value < 1 or value > highest then
      mistake.wrong(what, "a whole number from 1 to " .. highest, value)
    end
  end
end

local function one_of(enum)
  return function(_, value)
    if not enum.values[value] then mistake.unknown(enum.noun, value, enum.names) end
  end
end

---Everything is checked before anything is applied, since a reload applies settings only when it can no longer fail.
---@type table<string, fun(what: string, value: any)>
local CHECKS = {
  title = of_type("string"),
  id = save_names.check,
  start = of_type("string"),
  fullscreen = of_type("boolean"),
  width = whole_up_to(types.WINDOW_SIZE_LIMIT),
  height = whole_up_to(types.WINDOW_SIZE_LIMIT),
  tick_rate = whole_up_to(1000),
  scaling = one_of(types.enums.Scaling),
  filter = one_of(types.enums.Filter),
  plugins = plugins.check_choice,
  background = function(what, value) color.parts(value, what) end,
}

---@param given table
local function apply(given)
  local previous, chosen = settings.current, setmetatable(given, { __index = DEFAULTS })
  settings.current = chosen
  window.configure(chosen.width, chosen.height, chosen.scaling)
  plugins.choose(chosen.plugins)
  clock.set_rate(chosen.tick_rate)
  -- Only an edit changes what the game or the player may have changed since.
  if chosen.tick_rate ~= previous.tick_rate then timing.set_rate(chosen.tick_rate) end
  if chosen.filter ~= previous.filter then image.set_default_filter(chosen.filter) end
  if chosen.title ~= previous.title then window.set_title(chosen.title) end
  if chosen.fullscreen ~= previous.fullscreen then window.set_fullscreen(chosen.fullscreen) end
end

---What each call of `setup` that is in force gave. Later ones add to earlier ones.
---@type table[]
local calls = {}

local function index_of(call)
  for index, other in ipairs(calls) do
    if other == call then return index end
  end
end

---@param given brasa.Settings
function settings.set(given)
  mistake.expect("argument of brasa.setup", "table", given)
  mistake.check_keys("setting", given, CHECKS)
  local copy, place = {}, mistake.place()
  for name, value in pairs(given) do
    CHECKS[name](("setting '%s'"):format(name), value)
    copy[name] = value
  end
  loading.register(function()
    calls[#calls + 1], settings.place = copy, copy.start and place or settings.place
    local merged = {}
    for _, call in ipairs(calls) do
      for name, value in pairs(call) do
        merged[name] = value
      end
    end
    apply(merged)
    return function() table.remove(calls, index_of(copy)) end
  end)
end

function settings.reset()
  settings.current, settings.place, calls = DEFAULTS, "", {}
end

settings.reset()

return settings
