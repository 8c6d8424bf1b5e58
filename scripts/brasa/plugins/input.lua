-- Latches the players' input at the start of each tick, and pauses for them at its end.

local actions = require("brasa.input.actions")
local background = require("brasa.host.background")
local bindings = require("brasa.input.bindings")
local buttons = require("brasa.input.buttons")
local director = require("brasa.scenes.director")
local events = require("brasa.events")
local fades = require("brasa.ui.fades")
local feed = require("brasa.input.feed")
local host = require("brasa.host.input")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")
local typing = require("brasa.input.typing")

jit.off(true, true) -- this runs once a tick, so compiling it would only make frames uneven

---@class brasa.Stage
---@field input_filter? brasa.InputFilter Gets each event before the game does, while the scene is on top.

local IS = feed.HAPPENINGS
local PAD_EVENTS = { [IS.pad_added] = "pad:connected", [IS.pad_removed] = "pad:disconnected" }

schedule.add {
  name = "input",
  group = "setup",
  init = function() host.start() end,
  update = function(_, dt, scene)
    typing.advance("game")
    actions.refresh() -- first, since it may find gamepads
    local latched = feed.take_tick()
    actions.apply(latched, dt, stages.of(scene).input_filter)
    for at = 1, latched.size, feed.STRIDE do
      if PAD_EVENTS[latched[at]] then events.emit(PAD_EVENTS[latched[at]], latched[at + 2]) end
    end
  end,
  enter = function() actions.forget_presses() end,
  exit = function() actions.forget_presses() end,
  destroy = function()
    feed.reset()
    bindings.reset()
    actions.reset()
  end,
}

schedule.add {
  name = "buttons",
  group = "setup",
  after = "input",
  update = function(_, dt)
    if not fades.is_leaving then buttons.update(dt) end
  end,
  exit = function(_, scene) buttons.end_with(stages.of(scene)) end,
  destroy = function() buttons.reset() end,
}

schedule.add {
  name = "pause",
  group = "simulation",
  update = function(_, _, scene)
    local state = actions.state
    local pressed = bindings.is_declared("pause") and actions.track("pause").pressed_at == state.step
    director.check_pause_scene() -- an edit or the game may have set it since
    if pressed then director.unpause() end
    if scene.pause_scene and (pressed or state.unplugged_at == state.step or background.is_hidden()) then
      director.pause()
    end
  end,
}

---@type brasa.Manifest
return { module = "brasa.components.builtin.action", components = { "action" } }
