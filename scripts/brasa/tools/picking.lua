-- Which entity lies under the pointer, and where one lies on the screen.

local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local stages = require("brasa.scenes.stages")
local types = require("brasa.host.types")

---@class brasa.tools.picking
local picking = {}

local looks, HUD = host.looks(), types.enums.Layer.values.hud

---An entity with neither a sprite nor a body counts as a square this wide.
local BARE_SIZE = 16

---The upright box around an entity, on the screen.
---@param entity brasa.Entity
---@return number x, number y, number w, number h
function picking.box(entity)
  local slot, stage = fields.slots[entity], assert(entities.stage_of(entity))
  local look, body = looks[slot], fields.value(entity, "body")
  local sized, width, height = pcall(types.classes.Image.size, setmetatable({ look.image }, types.classes.Image))
  if sized then
    width, height = width * math.abs(look.scale_x), height * math.abs(look.scale_y)
  else
    width, height = body and body.w or BARE_SIZE, body and body.h or BARE_SIZE
  end
  local x, y, zoom = entity.x, entity.y, 1
  if look.layer < HUD then
    x, y = stage.scene.camera:to_screen(x, y)
    zoom = stage.cameras[1].zoom
  end
  return x - width * zoom / 2, y - height * zoom / 2, width * zoom, height * zoom
end

---The smallest entity whose box holds a point of the screen, in the topmost scene that has one there.
---@param x number
---@param y number
---@return brasa.Entity?
function picking.at(x, y)
  local found, smallest = nil, math.huge
  for index = #stages.stack, 1, -1 do
    for _, group in ipairs(stages.stack[index].groups) do
      for _, entity in ipairs(group.members) do
        if fields.slots[entity] then
          local left, top, width, height = picking.box(entity)
          if x >= left and x <= left + width and y >= top and y <= top + height and width * height <= smallest then
            found, smallest = entity, width * height
          end
        end
      end
    end
    if found then return found end
  end
end

return picking
