-- Scenes as a game sees them.

local definitions = require("brasa.definitions")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local stages = require("brasa.scenes.stages")

---A scene's definition, or a running scene. Any other field is the game's own.
---@class brasa.Scene
---@field name string The name of its definition.
---@field extends? string In a definition, an earlier scene whose fields and callbacks it reads through to.
---@field background? brasa.Color Behind it. On a pushed scene, a see-through colour dims what lies below.
---@field status? brasa.Status What `brasa.status()` becomes while it is on top; "playing" by default.
---@field pause_scene? string|false Pushed, with this scene as its argument, on the action "pause" or when the player is away.
---@field enter? fun(self: brasa.Scene, ...: any) When it begins, with the arguments of `switch` or `push`.
---@field ui? fun(self: brasa.Scene) At the start of each tick on top.
---@field update? fun(self: brasa.Scene, dt: number) On each tick on top, before its entities.
---@field draw? fun(self: brasa.Scene) On each frame, before its entities.
---@field on_cover? fun(self: brasa.Scene) When a scene is pushed over it.
---@field on_uncover? fun(self: brasa.Scene, ...: any) When it is on top again, with the arguments of `pop`.
---@field exit? fun(self: brasa.Scene) When it ends, while its entities still exist.
---@field [string] any
local Scene = {}

local EASILY_MISSPELT =
  { "enter", "ui", "update", "draw", "exit", "on_cover", "on_uncover", "gravity", "background", "pause_scene" }

---@class brasa.scenes
local scenes = { Scene = Scene, registry = definitions.registry("scene", EASILY_MISSPELT) }

---@param name string
---@param definition? table
---@return brasa.Scene
function scenes.define(name, definition) return (scenes.registry:define(name, definition)) end

local function read(scene, key)
  local class = getmetatable(scene)
  if key == "camera" then return class.camera end
  local value = definitions.read(scene, key, class.definition, Scene)
  if value == nil and key == "name" then return class.name end
  return value
end

local function write(scene, key, value)
  if key == "camera" then mistake.raise("a scene's 'camera' is the engine's and cannot be set") end
  rawset(scene, key, value)
end

---A scene that has not begun.
---@param name string
---@param definition table
---@return brasa.Stage
function scenes.new_stage(name, definition)
  local scene = setmetatable(
    {},
    { __name = "scene", __index = read, __newindex = write, name = name, definition = definition }
  )
  return { name = name, definition = definition, scene = scene, ticks = 0, entered_with = {} }
end

loading.on_commit("scenes", function(carry)
  carry = scenes.registry:relink(carry)
  for _, stage in ipairs(stages.stack) do
    if carry(stage.definition) then carry(stage.definition, stage.scene) end
  end
end)

return scenes
