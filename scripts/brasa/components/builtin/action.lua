-- The plugin "input": one of a player's actions as a component.

local input = require("brasa.input")

local action = require("brasa.components").handle("action")

local function player_of(slot) return action.player[slot] > 0 and action.player[slot] or nil end

---@param ask fun(name: string, player?: integer): any
---@param kind brasa.FieldType
---@return brasa.Face
local function reading(kind, ask)
  return { type = kind, get = function(slot) return (ask(action.name[slot], player_of(slot))) end }
end

local function check_action(_, slot)
  if action.name[slot] ~= "" then input.held(action.name[slot], player_of(slot)) end
end

---@type brasa.Plugin
return {
  components = {
    action = {
      name = "string",
      player = "u8",
      held = reading("bool", input.held),
      pressed = reading("bool", input.pressed),
      released = reading("bool", input.released),
      x = reading("f64", input.axis),
      y = reading("f64", function(name, player) return (select(2, input.axis(name, player))) end),
    },
  },
  config = {
    hooks = {
      action = {
        add = check_action,
      },
    },
  },
}
