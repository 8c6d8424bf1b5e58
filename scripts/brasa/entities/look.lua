-- The fields that say how an entity is drawn, and drawing a scene's entities.

local color = require("brasa.color")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local mistake = require("brasa.mistake")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")
local timing = require("brasa.timing")
local types = require("brasa.host.types")

---@class brasa.Entity
---@field layer brasa.Layer Where it is drawn; "world" by default.
---@field visible boolean Whether it is drawn at all.
---@field scale number Multiplies the size of its sprite.
---@field scale_x number Multiplies its sprite's width as well. Below 0 it flips.
---@field scale_y number
---@field tint brasa.Color Multiplies its sprite's colours.
---@field opacity number Of its sprite, from 0 to 1.
---@field blend brasa.Blend How its sprite is mixed with what lies behind.
---@field draw? fun(self: brasa.Entity) Replaces the drawing of its sprite.
local Entity = entities.Entity

---@class brasa.Scene
---@field sort_by_y? brasa.Layer[] The layers on which entities are drawn in order of `y`, not of spawning.

local looks, by_slot, value_of, expect = host.looks(), entities.by_slot, fields.value, mistake.expect
local LAYERS, BLENDS, NONE = types.enums.Layer, types.enums.Blend, {}

---@class brasa.entities.look
local look = {}

---What draws an entity over its sprite, unless it has a `draw` of its own.
---@type table<integer, fun(entity: brasa.Entity, slot: integer)>
local painters = {}

---@param entity brasa.Entity
---@param slot integer
---@param painter? fun(entity: brasa.Entity, slot: integer) Take it away before the entity is gone.
function look.set_painter(entity, slot, painter)
  painters[slot], looks[slot].scripted = painter, (painter or value_of(entity, "draw")) and true or false
end

local function define(name, default, set) fields.define { name = name, default = default, follows = true, set = set } end

local function value_in(enum, name) return enum.values[name] or mistake.unknown(enum.noun, name, enum.names) end

define("layer", "world", function(slot, name) looks[slot].layer = value_in(LAYERS, name) end)
define("blend", "alpha", function(slot, name) looks[slot].blend = value_in(BLENDS, name) end)

define("visible", true, function(slot, visible)
  expect("field 'visible'", "boolean", visible)
  looks[slot].hidden = not visible
end)

define("draw", nil, function(slot, draw)
  if draw then expect("field 'draw'", "function", draw) end
  looks[slot].scripted = (draw or painters[slot]) and true or false
end)

local function set_scale(slot, scale, scale_x, scale_y)
  expect("field 'scale'", "number", scale)
  expect("field 'scale_x'", "number", scale_x)
  expect("field 'scale_y'", "number", scale_y)
  looks[slot].scale_x, looks[slot].scale_y = scale * scale_x, scale * scale_y
end

define(
  "scale",
  1,
  function(slot, scale, entity) set_scale(slot, scale, value_of(entity, "scale_x"), value_of(entity, "scale_y")) end
)
define(
  "scale_x",
  1,
  function(slot, scale_x, entity) set_scale(slot, value_of(entity, "scale"), scale_x, value_of(entity, "scale_y")) end
)
define(
  "scale_y",
  1,
  function(slot, scale_y, entity) set_scale(slot, value_of(entity, "scale"), value_of(entity, "scale_x"), scale_y) end
)

local function set_tint(slot, tint, opacity)
  local r, g, b, a = color.parts(tint, "field 'tint'")
  expect("field 'opacity'", "number", opacity)
  looks[slot].tint = color.pack_parts(r, g, b, a * opacity)
end

define("tint", "#fff", function(slot, tint, entity) set_tint(slot, tint, value_of(entity, "opacity")) end)
define("opacity", 1, function(slot, opacity, entity) set_tint(slot, value_of(entity, "tint"), opacity) end)

---Inside the entity's own `draw`, draws its sprite as the engine would, multiplied by the current colour.
function Entity:draw_sprite()
  local slot = entities.slot_of(self)
  if slot then host.draw_sprite(slot, timing.lag) end
  if painters[slot] then painters[slot](self, slot) end
end

---@class brasa.Stage
---@field sorted_layers? string[] As the host has them.

---@param stage brasa.Stage
local function choose_sorted_layers(stage)
  if not stage.scene.sort_by_y and not stage.sorted_layers then return end
  local wanted, sorted = stage.scene.sort_by_y or NONE, stage.sorted_layers or {}
  expect("scene field 'sort_by_y'", "table", wanted)
  stage.sorted_layers = sorted
  for index = #sorted, 1, -1 do
    stage.world:sort_by_y(sorted[index], false)
    sorted[index] = nil
  end
  for index = 1, #wanted do
    stage.world:sort_by_y(wanted[index], true)
    sorted[index] = wanted[index]
  end
end

schedule.add {
  name = "draw_entities",
  group = "draw",
  after = "draw_scene",
  covered = true,
  update = function(_, _, scene)
    local stage = stages.of(scene)
    choose_sorted_layers(stage)
    local world, lag = stage.world, timing.lag
    local slot, place = world:draw(0, lag)
    while slot ~= 0 do
      local entity = by_slot[slot] --[[@as brasa.Entity]]
      local draw = mistake.callback(entity, "draw") or Entity.draw_sprite
      draw(entity)
      slot, place = world:draw(place, lag)
    end
  end,
}

return look
