-- Finds what in the game an error is about when none of its code is running, as when a built-in system refuses an
-- entity. It reads the failed calls' locals, so the systems do nothing for it while all is well.

local entities = require("brasa.entities")
local plugins = require("brasa.plugin")
local stages = require("brasa.scenes.stages")

local NONE, LEVEL_LIMIT = {}, 100

---@param entity brasa.Entity
---@return string? place Of the element that declared it.
local function declared_at(entity)
  for _, stage in ipairs(stages.stack) do
    for _, loaded in ipairs(stage.declared or NONE) do
      for _, node in ipairs(loaded.plan.list) do
        for _, made in ipairs(node.built or { node.entity }) do
          if made == entity then return (require("brasa.declared.elements").place(node.element)) end
        end
      end
    end
  end
  return nil
end

---@param entity brasa.Entity
---@return string
local function about_entity(entity)
  local name = rawget(entity, "name")
  local place = declared_at(entity) or entities.registry.places[entity.kind] or ""
  return ("%sthe '%s'%s: "):format(place, entity.kind, type(name) == "string" and (" named '%s'"):format(name) or "")
end

---@param entry { name: string, effect: brasa.Effect }
---@return string
local function about_effect(entry)
  local shader = type(entry.effect.shader) == "string" and (" with the shader %s"):format(entry.effect.shader) or ""
  return ("%sthe effect '%s'%s: "):format(plugins.places[entry.name] or "", entry.name, shader)
end

---Call it from an error handler. The innermost call that holds an effect or an entity decides.
---@return string words Such as "level.xml:2: the 'door' named 'exit': ", or "".
return function()
  for level = 2, LEVEL_LIMIT do
    if not debug.getinfo(level, "l") then break end
    local entity
    for index = 1, math.huge do
      local variable, value = debug.getlocal(level, index)
      if not variable then break end
      local class = getmetatable(value)
      if type(class) == "table" and rawget(class, "__name") == "effect" then return about_effect(value) end
      if not variable:find("^%(") and entities.is_entity(value) then entity = entity or value end
    end
    if entity then return about_entity(entity) end
  end
  return ""
end
