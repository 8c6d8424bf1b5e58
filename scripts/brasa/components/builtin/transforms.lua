-- The plugin "transforms": an entity's place in its parent's frame, or in the world if it has no parent.

local components = require("brasa.components")
local family = require("brasa.components.builtin.family")

local link = components.handle("transform_link")

---@param name string
---@return brasa.Face
local function part(name)
  return {
    type = "f64",
    get = function(slot, entity)
      if not family.is_child(slot) then return entity[name] end
      family.absorb(slot)
      return link[name][slot]
    end,
    set = function(slot, value, entity)
      if not family.is_child(slot) then
        entity[name] = value
        return
      end
      family.absorb(slot)
      link[name][slot] = value
      family.place(slot)
    end,
  }
end

local function set_free(entity, _, dying)
  if not dying then family.adopt(entity, nil) end
end

local link_fields = { parent = "entity" }
for name in ("x y angle scale frame_x frame_y frame_angle frame_scale frame_scale_x frame_scale_y"):gmatch("%S+") do
  link_fields[name] = "f64"
end

---@type brasa.Plugin
return {
  components = {
    transform = {
      x = part("x"),
      y = part("y"),
      angle = part("angle"),
      scale = part("scale"),
      parent = { type = "entity", get = family.parent_of, set = family.reparent },
    },
    transform_link = link_fields,
  },
  recipes = { entity = {} },
  systems = {
    {
      name = "transforms",
      after = "timers",
      before = "cameras",
      update = function(_, _, scene) family.update(scene) end,
    },
  },
  config = {
    shorthands = { transform = { position = { "x", "y" } } },
    adapters = {
      transform = {
        degrees = function(value) return { angle = type(value) == "number" and math.rad(value) or value } end,
      },
    },
    hooks = { transform = { remove = set_free } },
  },
}
