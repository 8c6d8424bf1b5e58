-- Scenes' `ui` callbacks and fades. The widgets' code is loaded only when a game or a tool needs it.

local fades = require("brasa.ui.fades")
local lasting_calls = require("brasa.save.lasting_calls")
local schedule = require("brasa.schedule")
local stages = require("brasa.scenes.stages")

jit.off(true, true) -- this runs once a tick, so compiling it would only make frames uneven

local MENUS = "brasa.ui.menus"

---@return brasa.menus
local function menus() return package.loaded[MENUS] or require(MENUS) end

lasting_calls.functions["ui.theme"] = function(theme) require("brasa.ui").theme(theme) end

local function interrupt()
  if package.loaded[MENUS] then menus().interrupt() end
end

schedule.add {
  name = "ui",
  group = "setup",
  after = "input",
  before = "buttons",
  enter = function(_, scene)
    interrupt()
    if scene.ui then menus().attach(stages.of(scene)) end
  end,
  update = function(_, dt, scene)
    local stage = stages.of(scene)
    fades.update()
    if fades.is_leaving then return interrupt() end
    if scene.ui and not stage.ui then menus().attach(stage) end
    if stage.ui then menus().update(stage, dt) end
  end,
  exit = interrupt,
  destroy = function()
    fades.reset()
    if package.loaded[MENUS] then menus().reset() end
  end,
}

schedule.add {
  name = "draw_ui",
  group = "draw",
  covered = true,
  update = function(_, _, scene)
    local stage = stages.of(scene)
    if stage.ui then menus().draw(stage) end
    if stage == stages.top then fades.draw() end
  end,
}
