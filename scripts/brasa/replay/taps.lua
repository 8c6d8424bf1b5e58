-- Every way by which the world outside reaches a game. While a run is recorded or played, each of these functions is
-- replaced by one that goes through the recorder or the player; otherwise nothing here is even loaded.
--
-- A run is a series of steps: its start, each tick, each drawing, and its end. Between steps only the tools run, and
-- they get the real answers.

local background = require("brasa.host.background")
local clock = require("brasa.host.clock")
local feed = require("brasa.input.feed")
local input = require("brasa.host.input")
local loop = require("brasa.loop")
local preload = require("brasa.preload")
local random_state = require("brasa.random_state")
local saves = require("brasa.save.format")
local settings = require("brasa.settings")
local store = require("brasa.save.store")
local window = require("brasa.host.window")

---The recorder or the player.
---@class brasa.Deck
---@field plays boolean
---@field replay? brasa.Replay The file that is played, if it is one.
---@field answer fun(name: string, call: integer, real: function, a: any, b: any, c: any, d: any): any, any, any
---@field events fun(real: brasa.InputEvents): brasa.InputEvents
---@field tick fun(real: fun())
---@field due fun(real: function, elapsed: number, scale: number): integer
---@field alpha fun(real: fun(): number): number

---@class brasa.replay.taps
---@field deck? brasa.Deck
---@field within boolean Whether a step is running.
---@field known table<string, any[]> The last answers to each question, frozen. Each list is replaced, never changed.
local taps = { within = false, known = {} }

---Frames are measured in these parts of a second, and the place between two ticks in these parts of a tick.
taps.TIME_PARTS, taps.ALPHA_PARTS = 100000, 4096

---How often each question has been asked, and in which step that was.
---@type table<string, integer>, table<string, integer>
local calls, asked_in = {}, {}
local step = 0

function taps.begin_step()
  taps.within, step = true, step + 1
end

local function ask(name, real, a, b, c, d)
  if not taps.within then return real(a, b, c, d) end
  calls[name], asked_in[name] = asked_in[name] == step and calls[name] + 1 or 1, step
  return taps.deck.answer(name, calls[name], real, a, b, c, d)
end

---For a function with one result and no effect. It is always called, so that a wrong argument is the same error.
local function question(name, by_argument)
  local function pass(value) return value end
  return function(real)
    return function(a, b) return (ask(by_argument and name .. " " .. a or name, pass, (real(a, b)))) end
  end
end

---A replay's file brings its own saves, so what it does not hold is missing, whatever this machine has.
local function looking(name, missing)
  local function find_nothing()
    store.folder() -- which raises if the game has no id
    return missing
  end
  return function(real)
    return function(file, version)
      return ask(file and name .. " " .. file or name, taps.deck.replay and find_nothing or real, file, version)
    end
  end
end

local function written() return true end

local function saving(name, check)
  return function(real)
    return function(file, data, version, what)
      local plays = taps.deck.plays
      if plays and check then check(data, version, what) end
      local ok, reason = ask(name .. " " .. file, plays and written or real, file, data, version, what)
      if ok then return ok end
      return nil, reason
    end
  end
end

---@type { [1]: table, [2]: string, [3]: fun(real: function): function }[]
local TAPS = {
  { os, "time", question("os.time") },
  { os, "clock", question("os.clock") },
  { os, "date", question("os.date") },
  { input, "key_label", question("key_label", true) },
  { input, "pad_name", question("pad_name", true) },
  { background, "is_hidden", question("hidden") },
  { preload, "is_due", question("preload") },
  { window, "is_fullscreen", question("fullscreen") },
  { store, "list", looking("saves", "") },
  { store, "read", looking("read", nil) },
  { store, "write", saving("write", saves.encode) },
  { store, "delete", saving("delete") },
  {
    window,
    "size",
    function(real)
      return function()
        if settings.current.scaling ~= "expand" then return real() end
        local width, height = ask("size", real)
        return width, height
      end
    end,
  },
  {
    window,
    "set_fullscreen",
    function(real)
      return function(fullscreen)
        if not taps.deck.plays or type(fullscreen) ~= "boolean" then real(fullscreen) end
      end
    end,
  },
  {
    feed,
    "take_tick",
    function(real)
      return function() return taps.deck.events(real()) end
    end,
  },
  {
    loop,
    "tick",
    function(real)
      return function() taps.deck.tick(real) end
    end,
  },
  {
    clock,
    "advance",
    function(real)
      return function(elapsed, scale) return taps.deck.due(real, elapsed, scale) end
    end,
  },
  {
    clock,
    "alpha",
    function(real)
      return function() return taps.deck.alpha(real) end
    end,
  },
}

---@type table<table, function>
local replaced = {}

---Sends everything through `deck` from now on, or through nothing.
---@param deck? brasa.Deck
function taps.connect(deck)
  for _, tap in ipairs((deck == nil) ~= (taps.deck == nil) and TAPS or {}) do
    local owner, name = tap[1], tap[2]
    replaced[tap] = deck and owner[name] or replaced[tap]
    owner[name] = deck and tap[3](owner[name]) or replaced[tap]
  end
  taps.deck, taps.within = deck, false
end

---Draws the scenes once more than the run did, as while it is paused, leaving the random numbers as they were.
---@param target brasa.Target
function taps.redraw(target)
  local a, b, c, d = random_state.read(random_state.shared)
  if taps.deck.plays then taps.begin_step() end
  loop.draw_scenes(target)
  taps.within = false
  random_state.write(random_state.shared, a, b, c, d)
end

return taps
