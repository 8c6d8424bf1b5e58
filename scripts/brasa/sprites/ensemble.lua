-- The animator of a whole composition. It controls the slots together, and answers for the one that leads.

local animators = require("brasa.sprites.animator")
local checks = require("brasa.sprites.checks")
local composite = require("brasa.sprites.composite")
local host = require("brasa.host.animation")
local mistake = require("brasa.mistake")
local natural = require("brasa.sprites.natural")

---@class brasa.Composite
---@field ensemble? brasa.Animator

---@class brasa.ensemble
local ensemble = {}

---@type table<string, any>
local Ensemble = { __name = "animator" }
Ensemble.__index = Ensemble

---@return brasa.Composite
local function rig_of(self)
  if getmetatable(self) ~= Ensemble then
    mistake.wrong("animator", "an animator (call its methods with a colon)", self)
  end
  return self.rig
end

---@param rig brasa.Composite
---@return brasa.Animator
local function leader_of(rig)
  local longest = rig.leader and rig.leader.following and rig.leader
  for index = 1, longest and 0 or #rig.layers do
    local layer = rig.layers[index]
    if not longest or layer:frame_count() > longest:frame_count() then longest = layer end
  end
  return longest or animators.new(rig.entity, 0)
end

for name in ("animation frame frame_name frame_count progress speed is_looping is_playing is_complete"):gmatch("%S+") do
  Ensemble[name] = function(self)
    local leader = leader_of(rig_of(self))
    return (leader[name](leader))
  end
end

for name, option in pairs { pause = false, reset = false, set_speed = "speed", set_loop = "loop" } do
  Ensemble[name] = function(self, value)
    local rig = rig_of(self)
    for _, layer in ipairs(rig.layers) do
      layer[name](layer, value)
    end
    if option and rig.layers[1] then rig.options[option] = value end
  end
end

function Ensemble:play(name, options)
  local rig = rig_of(self)
  if name ~= nil then return (composite.play(rig, name, options)) end
  for _, layer in ipairs(rig.layers) do
    layer:play()
  end
  local current = leader_of(rig):animation()
  if options and current then composite.play(rig, current, options) end
end

function Ensemble:seek(frame)
  local rig = rig_of(self)
  local leader = leader_of(rig)
  leader:seek(frame)
  for _, layer in ipairs(rig.layers) do
    if layer.current and layer:animation() == leader:animation() then
      layer:seek(layer:is_looping() and (frame - 1) % layer:frame_count() + 1 or math.min(frame, layer:frame_count()))
    end
  end
end

function Ensemble:step(seconds)
  checks.value("argument 'seconds' of animator:step", checks.AMOUNT, seconds)
  for _, layer in ipairs(rig_of(self).layers) do
    if layer.current then host.step(layer.playhead, seconds) end
  end
  animators.dispatch()
end

function Ensemble:set_on_complete(callback)
  local rig = rig_of(self)
  leader_of(rig):set_on_complete(callback)
  rig.options.on_complete = callback
end

function Ensemble:animations()
  local names = {}
  for _, layer in ipairs(rig_of(self).layers) do
    for _, name in ipairs(layer:animations()) do
      names[name] = true
    end
  end
  return (natural.keys(names))
end

---@param rig brasa.Composite
---@return brasa.Animator
function ensemble.of(rig)
  rig.ensemble = rig.ensemble or setmetatable({ rig = rig }, Ensemble) --[[@as brasa.Animator]]
  return rig.ensemble
end

return ensemble
