-- Parents and children.

local entities = require("brasa.entities")
local plugins = require("brasa.plugin")

---@class brasa.Entity
local Entity = entities.Entity

---@return brasa.family
local function family()
  plugins.use("transforms")
  return require("brasa.components.builtin.family")
end

---Makes it follow another entity from where it stands now, and die with it. `nil` sets it free.
---@param parent? brasa.Entity
function Entity:set_parent(parent) family().adopt(self, parent) end

---The entity that it follows, if there is one.
---@return brasa.Entity?
function Entity:get_parent() return (family().parent_of(entities.slot_of(self))) end

---A list of the entities that follow it.
---@return brasa.Entity[]
function Entity:get_children() return (family().children_of(self)) end

---@type brasa.Manifest
return {
  module = "brasa.components.builtin.transforms",
  components = { "transform" },
  recipes = { "entity" },
  systems = { "transforms" },
}
