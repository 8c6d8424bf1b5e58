-- Keeps children in their places. A child's link holds its place in its parent's frame, and that frame as it last was,
-- so that whatever else has moved the child since counts as movement within the frame.

local components = require("brasa.components")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local ids = require("brasa.entities.ids")
local mistake = require("brasa.mistake")
local store = require("brasa.components.store")

---@class brasa.family
local family = {}

local LINK, DEPTH_LIMIT, NONE = "transform_link", 256, {}
local link, motions, poses, looks = components.handle(LINK), host.motions(), host.poses(), host.looks()
local cos, sin = math.cos, math.sin

---@param slot? integer
---@return boolean
local function is_child(slot) return slot ~= nil and store.has(LINK, slot) end
family.is_child = is_child

---@param slot? integer
---@return brasa.Entity?
function family.parent_of(slot) return is_child(slot) and ids.entity(link.parent[slot]) or nil end

---The slots of each parent's children, by its id, and the version of the links for which that holds.
---@class brasa.Stage
---@field children? { version: integer, by_parent: table<integer, integer[]> }

---@param stage brasa.Stage
---@return table<integer, integer[]>
local function children_by_parent(stage)
  local slots, count = stage.scene:query(LINK):slots()
  local version, by_parent = store.by_name[LINK].members.version, {}
  for index = 1, count do
    local parent = link.parent[slots[index]]
    by_parent[parent] = by_parent[parent] or {}
    table.insert(by_parent[parent], slots[index])
  end
  stage.children = { version = version, by_parent = by_parent }
  return by_parent
end

---@param entity brasa.Entity
---@return brasa.Entity[]
function family.children_of(entity)
  local children, stage = {}, entities.stage_of(entity)
  if not stage then return children end
  local known = stage.children
  local is_current = known and known.version == store.by_name[LINK].members.version
  local by_parent = known and is_current and known.by_parent or children_by_parent(stage)
  for index, slot in ipairs(by_parent[entities.Entity.get_id(entity)] or NONE) do
    children[index] = entities.at(slot)
  end
  return children
end

---Where its link puts a child.
---@param slot integer
---@return number x, number y
local function expected(slot)
  local x, y, angle =
    link.x[slot] * link.frame_scale_x[slot], link.y[slot] * link.frame_scale_y[slot], link.frame_angle[slot]
  return link.frame_x[slot] + x * cos(angle) - y * sin(angle), link.frame_y[slot] + x * sin(angle) + y * cos(angle)
end

---Takes into a child's link what has moved, turned or scaled it since it was last placed.
---@param slot integer
function family.absorb(slot)
  -- A variable that held `motions[slot]` would be allocated whenever a trace is left.
  local own_x, own_y, angle, x, y = motions[slot].x, motions[slot].y, link.frame_angle[slot], expected(slot)
  if own_x ~= x or own_y ~= y then
    local scale_x, scale_y = link.frame_scale_x[slot], link.frame_scale_y[slot]
    x, y = own_x - link.frame_x[slot], own_y - link.frame_y[slot]
    if scale_x ~= 0 then link.x[slot] = (x * cos(angle) + y * sin(angle)) / scale_x end
    if scale_y ~= 0 then link.y[slot] = (y * cos(angle) - x * sin(angle)) / scale_y end
  end
  if poses[slot].angle ~= angle + link.angle[slot] then link.angle[slot] = poses[slot].angle - angle end
  local scale, frame_scale = fields.value(entities.at(slot), "scale"), link.frame_scale[slot]
  if scale ~= frame_scale * link.scale[slot] and frame_scale ~= 0 then link.scale[slot] = scale / frame_scale end
end

---@param slot integer
---@param parent integer
local function note_frame(slot, parent)
  link.frame_x[slot], link.frame_y[slot], link.frame_angle[slot] =
    motions[parent].x, motions[parent].y, poses[parent].angle
  link.frame_scale_x[slot], link.frame_scale_y[slot] = looks[parent].scale_x, looks[parent].scale_y
  link.frame_scale[slot] = fields.value(entities.at(parent), "scale")
end

---Puts a child where its link and its parent say.
---@param slot integer
function family.place(slot)
  local parent = ids.slot(link.parent[slot])
  if not parent then return end
  local child, from_x, from_y = entities.at(slot), poses[parent].previous_x, poses[parent].previous_y
  local jumped = from_x == motions[parent].x and from_y == motions[parent].y
  jumped = jumped and (from_x ~= link.frame_x[slot] or from_y ~= link.frame_y[slot])
  note_frame(slot, parent)
  local x, y = expected(slot)
  local scale = link.frame_scale[slot] * link.scale[slot]
  if x ~= motions[slot].x or y ~= motions[slot].y then
    child.x, child.y = x, y
  end
  child.angle = link.frame_angle[slot] + link.angle[slot]
  if scale ~= fields.value(child, "scale") then child.scale = scale end
  if jumped then entities.settle(slot) end
end

---@param child brasa.Entity
---@param parent brasa.Entity
local function check_parent(child, parent)
  if not entities.is_entity(parent) then mistake.wrong("parent", "an entity or nil", parent) end
  if not fields.slots[parent] then mistake.raise("the parent '%s' has died", parent.kind) end
  if parent.scene ~= child.scene then mistake.raise("the parent '%s' is in another scene", parent.kind) end
  local ancestor = parent ---@type brasa.Entity?
  for _ = 1, DEPTH_LIMIT do
    if ancestor == child then mistake.raise("this '%s' would be its own ancestor", child.kind) end
    ancestor = family.parent_of(fields.slots[ancestor])
    if not ancestor then return end
  end
  mistake.raise("entities are nested more than %d deep", DEPTH_LIMIT)
end

---Gives an entity a parent or none, and leaves it where it is.
---@param child brasa.Entity
---@param parent? brasa.Entity
function family.adopt(child, parent)
  local slot = entities.slot_of(child)
  if not slot then return end
  if parent == nil then return components.remove(child, LINK) end
  check_parent(child, parent)
  components.set(child, "transform_link.parent", parent)
  getmetatable(child).stage.children = nil
  note_frame(slot, fields.slots[parent])
  family.absorb(slot)
  if not store.has("transform", slot) then store.join(getmetatable(child).stage, store.by_name.transform, slot) end
end

---Gives an entity a parent, in whose frame it takes the place that it had in its old one, or in the world.
---@param slot integer
---@param parent? brasa.Entity
---@param child brasa.Entity
function family.reparent(slot, parent, child)
  if not parent then return family.adopt(child, nil) end
  local x, y, angle, scale = motions[slot].x, motions[slot].y, poses[slot].angle, child.scale
  if is_child(slot) then
    family.absorb(slot)
    x, y, angle, scale = link.x[slot], link.y[slot], link.angle[slot], link.scale[slot]
  end
  family.adopt(child, parent)
  link.x[slot], link.y[slot], link.angle[slot], link.scale[slot] = x, y, angle, scale
  family.place(slot)
  entities.settle(slot)
end

---The children whose ancestors are still to be placed, and the round in which each slot was.
local waiting, placed, round = {}, {}, 0

---@param slot? integer
---@return boolean
local function is_due(slot) return slot ~= nil and placed[slot] ~= round and is_child(slot) end

---@param slot integer
local function follow(slot)
  placed[slot] = round
  if not ids.slot(link.parent[slot]) then
    entities.Entity.die(entities.at(slot))
  elseif not looks[slot].dead then
    family.absorb(slot)
    family.place(slot)
  end
end

---@param slot? integer A child, which goes after those of its ancestors that are due.
local function follow_line(slot)
  local depth = 0
  while slot and is_due(slot) do
    depth = depth + 1
    waiting[depth], placed[slot] = slot, round
    slot = ids.slot(link.parent[slot])
  end
  for place = depth, 1, -1 do
    follow(waiting[place])
  end
end

---Places every child after its parent. Those whose parent has died die too.
---@param scene brasa.Scene
function family.update(scene)
  local slots, count = scene:query(LINK):slots()
  round = round + 1
  for index = 1, count do
    local slot = slots[index]
    if is_due(slot) then
      -- Most parents have none of their own. Loops of one round would keep this one from being compiled.
      local parent = ids.slot(link.parent[slot])
      if is_due(parent) then follow_line(parent) end
      follow(slot)
    end
  end
end

return family
