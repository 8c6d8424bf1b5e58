-- A stage is the engine's private side of a running scene. Each feature keeps what it has for that scene there.

local loading = require("brasa.loading")
local mistake = require("brasa.mistake")

---@class brasa.Stage
---@field name string
---@field definition table
---@field scene brasa.Scene The game's side.
---@field ticks integer Ticks begun while it was on top.
---@field entered_with table The arguments of its `enter`.
---@field entering? boolean Until its `enter` has returned.
---@field exited? boolean Whether its `exit` has been called.

---@class brasa.stages
---@field stack brasa.Stage[] Bottom first.
---@field top? brasa.Stage
---@field current? brasa.Stage The one that owns what is registered now: the top, unless another's callback is running.
local stages = { stack = {} }

---@type table<brasa.Scene, brasa.Stage>
local by_scene = {}

---The stage of a running scene. Anything else is an error.
---@param scene brasa.Scene
---@return brasa.Stage
function stages.of(scene)
  local stage = by_scene[scene]
  if stage then return stage end
  local class = getmetatable(scene)
  if type(class) == "table" and class.__name == "scene" then mistake.raise("the scene '%s' has ended", class.name) end
  mistake.wrong("scene", "a running scene (call its methods with a colon)", scene)
  return stage
end

---The stage with which a thing that is made now is to end. There is none at a file's top level.
---@return brasa.Stage?
function stages.owner() return not loading.file() and stages.current or nil end

---@param stage brasa.Stage
function stages.push(stage)
  table.insert(stages.stack, stage)
  by_scene[stage.scene], stages.top, stages.current = stage, stage, stage
end

function stages.pop()
  by_scene[table.remove(stages.stack).scene] = nil
  stages.top = stages.stack[#stages.stack]
  stages.current = stages.top
end

return stages
