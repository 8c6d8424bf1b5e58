-- The plugin "animation": an entity's animator as a component.

local Entity = require("brasa.entities").Entity

---@param kind brasa.FieldType
---@param getter string
---@param setter? string
---@return brasa.Face
local function of_animator(kind, getter, setter)
  return {
    type = kind,
    get = function(_, entity)
      local animator = Entity.animator(entity)
      return (animator[getter](animator))
    end,
    set = setter and function(_, value, entity)
      local animator = Entity.animator(entity)
      animator[setter](animator, value)
    end,
  }
end

local playing = of_animator("bool", "is_playing")

function playing.set(_, value, entity)
  local animator = Entity.animator(entity)
  animator[value and "play" or "pause"](animator)
end

---Fields are set in alphabetical order, so `clip` starts an animation before the others adjust it.
---@type brasa.Plugin
return {
  components = {
    animation = {
      clip = of_animator("string", "animation", "play"),
      frame = of_animator("u32", "frame", "seek"),
      loop = of_animator("bool", "is_looping", "set_loop"),
      playing = playing,
      progress = of_animator("f64", "progress"),
      speed = of_animator("f64", "speed", "set_speed"),
    },
  },
}
