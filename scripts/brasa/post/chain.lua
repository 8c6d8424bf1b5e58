-- Renders a scene through the effects that it has.

local cameras = require("brasa.cameras")
local components = require("brasa.components")
local first_shown = require("brasa.components.first_shown")
local frame = require("brasa.post.frame")
local gfx = require("brasa.gfx")
local registry = require("brasa.post.registry")
local render = require("brasa.host.render")

---@class brasa.post.chain
local chain = {}

---@class brasa.Stage
---@field post? brasa.post.chain Once the plugin is awake.
---@field needs_alpha? boolean Whether this pass's world must be rendered where alpha is kept, which a window may not do.

---The entries of the registry that apply, and the entity of each.
local entries, owners = {}, {}

---@param stage brasa.Stage
---@param hud boolean
---@return integer count
---@return boolean hdr
local function gather(stage, hud)
  local list, count, hdr = registry.list(), 0, false
  for index = 1, #list do
    local entry = list[index]
    local entity = (entry.effect.hud or false) == hud and first_shown(stage.scene, entry.name)
    if entity then
      count, hdr = count + 1, hdr or entry.effect.hdr or false
      entries[count], owners[count] = entry, entity
    end
  end
  return count, hdr
end

local function apply_shader(entry, source, target, entity)
  local shader, arrays, slot = entry.effect.shader, components.handle(entry.name), entity:get_slot()
  if type(shader) == "string" then shader = gfx.shader(shader) end
  gfx.use_shader(shader) -- which refuses anything else
  gfx.use_shader()
  for index = 1, #entry.fields do
    shader:set(entry.fields[index], arrays[entry.fields[index]][slot])
  end
  frame:pass(shader, source, target)
end

---@param source brasa.Image
---@param count integer
---@param hdr boolean
local function run(source, count, hdr)
  render.undivert()
  if count == 0 then frame:pass(nil, source) end
  for index = 1, count do
    local entry, entity = entries[index], owners[index]
    local target = index < count and frame:canvas(index % 2 == 0 and "post even" or "post odd", 1, hdr) or nil
    if entry.effect.apply then
      entry.effect.apply(frame, source, target, entity)
    else
      apply_shader(entry, source, target, entity)
    end
    source, owners[index] = target or source, false
  end
end

---@param hdr boolean
---@return brasa.Image
local function divert(hdr)
  local canvas = frame:canvas("post even", 1, hdr)
  render.divert(canvas)
  return canvas
end

---Renders the world's layers. With no effect it makes no pass of its own.
---@param stage brasa.Stage
function chain.render_world(stage)
  local count, hdr = gather(stage, false)
  local source = (count > 0 or stage.needs_alpha) and render.picture() and divert(hdr)
  cameras.render(stage)
  if source then run(source, count, hdr) end
end

---Applies the scene's effects that are for the whole frame.
---@param stage brasa.Stage
function chain.finish_frame(stage)
  local count, hdr = gather(stage, true)
  if count == 0 or not render.picture() then return end
  run(divert(hdr), count, hdr)
  render.discard()
end

return chain
