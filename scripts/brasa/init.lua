-- The module `brasa`: everything that a game uses.

local director = require("brasa.scenes.director")
local entities = require("brasa.entities")
local game = require("brasa.game")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")
local preload = require("brasa.preload")
local scenes = require("brasa.scenes")
local schedule = require("brasa.schedule")
local settings = require("brasa.settings")
local status = require("brasa.status")
local timing = require("brasa.timing")

---The engine: `local brasa = require("brasa")`. Each module below can also be required, as `brasa.gfx` is.
---@class brasa
---@field args string[] The command line's strings after `--`.
---@field alpha number Inside `draw`, how far the picture lies between the last two ticks, from 0 to 1. Otherwise 1.
---@field Entity brasa.Entity The engine's methods of entities, for a kind that replaces one and still wants to call it.
---@field Scene brasa.Scene The same for scenes.
---@field audio brasa.audio
---@field events brasa.events
---@field files brasa.files
---@field gfx brasa.gfx
---@field grid brasa.grid
---@field input brasa.input
---@field pairs fun(t: table): function Like `pairs`, but in an order that is the same on every run.
---@field random brasa.random
---@field save brasa.save
---@field sprites brasa.sprites
---@field time brasa.time
---@field timer brasa.timer
---@field ui brasa.ui
---@field window brasa.window
local brasa = { Entity = entities.Entity, Scene = scenes.Scene }

local MODULES = {}
for name in ("audio events files gfx grid input pairs random save sprites time timer ui window"):gmatch("%S+") do
  MODULES[name] = "brasa." .. name
end

setmetatable(brasa, {
  __index = function(_, name)
    if name == "alpha" then return 1 - timing.lag end
    if name == "args" then return game.args end
    if MODULES[name] then rawset(brasa, name, require(MODULES[name])) end
    return (rawget(brasa, name))
  end,
})

---Describes the game. Call it at the top of main.lua.
---@param given brasa.Settings
function brasa.setup(given) settings.set(given) end

---Defines a scene.
---@param name string
---@param definition? table Its callbacks and the first values of its fields.
---@return brasa.Scene definition
function brasa.scene(name, definition) return (scenes.define(name, definition)) end

---Defines a kind of entity.
---@param name string
---@param definition? table Its callbacks and the values that its entities read until they write their own.
---@return brasa.Entity definition
function brasa.entity(name, definition) return (entities.define(name, definition)) end

---Adds a system, which runs on every tick or frame whatever the scene.
---@param system brasa.System
---@return brasa.System
function brasa.system(system) return (schedule.define(system)) end

---Defines a plugin: components, with the systems that work on them and the recipes that spawn them.
---@param definition brasa.Plugin
---@return brasa.Plugin definition
function brasa.plugin(definition) return (plugins.define(definition)) end

---Calls `callback(scene)` once, as the next tick begins: after every plugin, `enter` and `setup` so far has run.
---@param callback fun(scene: brasa.Scene)
function brasa.defer(callback) require("brasa.components.builtin.deferred").add(callback) end

---A component's arrays by the names of its fields. Each is indexed by an entity's slot.
---@param name string
---@return table<string, table<integer, any>>
function brasa.component(name) return (plugins.arrays(name)) end

---Loads images, sounds and shaders in the background. Asking again only reads the progress.
---@param ... string Files, and folders of them.
---@return number progress The share of these that is loaded, from 0 to 1.
function brasa.preload(...) return (preload.request(...)) end

---At the end of the tick, ends every scene and enters `name`, whose `enter` gets the other arguments.
---@param name string
---@param ... any
function brasa.switch(name, ...) director.switch(name, ...) end

---At the end of the tick, enters `name` on top of the current scene, which stops but still draws.
---@param name string
---@param ... any
function brasa.push(name, ...) director.push(name, ...) end

---At the end of the tick, ends the top scene. The one below goes on, and its `on_uncover` gets the arguments.
---@param ... any
function brasa.pop(...) director.pop(...) end

---Ends the game after this frame.
---@param code? integer The process's exit code, 0 by default.
function brasa.quit(code) game.quit(code) end

---The game's status. It follows the top scene's `status`.
---@return brasa.Status
function brasa.status() return status.current end

---Sets the status until the top scene next changes. It is only a label: it stops nothing.
---@param name brasa.Status
function brasa.set_status(name) status.set(name) end

---`value`, or the nearer of `low` and `high` if it lies outside them.
---@param value number
---@param low number
---@param high number
---@return number
function brasa.clamp(value, low, high)
  if type(value) ~= "number" then mistake.wrong("argument 'value' of brasa.clamp", "a number", value) end
  if type(low) ~= "number" then mistake.wrong("argument 'low' of brasa.clamp", "a number", low) end
  if type(high) ~= "number" then mistake.wrong("argument 'high' of brasa.clamp", "a number", high) end
  return (math.min(math.max(value, low), high))
end

---Whether two rectangles, each given by its top-left corner and size, share any area. Touching edges do not count.
---@param x1 number
---@param y1 number
---@param w1 number
---@param h1 number
---@param x2 number
---@param y2 number
---@param w2 number
---@param h2 number
---@return boolean
function brasa.overlap(x1, y1, w1, h1, x2, y2, w2, h2)
  local what, expect = "argument of brasa.overlap", mistake.expect
  expect(what, "number", x1)
  expect(what, "number", y1)
  expect(what, "number", w1)
  expect(what, "number", h1)
  expect(what, "number", x2)
  expect(what, "number", y2)
  expect(what, "number", w2)
  expect(what, "number", h2)
  return math.max(x1, x2) < math.min(x1 + w1, x2 + w2) and math.max(y1, y2) < math.min(y1 + h1, y2 + h2)
end

return brasa
