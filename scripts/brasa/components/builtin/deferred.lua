-- The work that waits for the next tick.

local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")
local stages = require("brasa.scenes.stages")

---@class brasa.Stage
---@field deferred? function[]

---@class brasa.deferred
local deferred = {}

---What was deferred before there was a scene, or by a file's top level.
---@type function[]
local of_game = {}

---@param callback fun(scene: brasa.Scene)
function deferred.add(callback)
  mistake.expect("argument of brasa.defer", "function", callback)
  if loading.reloading() then return end
  plugins.use("startup")
  local stage = not loading.file() and stages.current
  if stage then stage.deferred = stage.deferred or {} end
  table.insert(stage and stage.deferred or of_game, callback)
end

---Each is crossed off before it is called, so an error loses none of the others and repeats none.
---@param list? (function|false)[]
---@param scene brasa.Scene
local function run(list, scene)
  local count = list and #list or 0
  if not list or count == 0 then return end
  for index = 1, count do
    local callback = list[index]
    list[index] = false
    if callback then callback(scene) end
  end
  for index = 1, #list do
    list[index] = list[index + count]
  end
end

---@param scene brasa.Scene
function deferred.run(scene)
  run(of_game, scene)
  run(stages.of(scene).deferred, scene)
end

function deferred.reset() of_game = {} end

return deferred
