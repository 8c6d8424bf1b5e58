-- The developer's tools and their keys. They are on while the supervisor runs the game, and each is loaded when it is
-- first shown.

local course = require("brasa.course")
local input = require("brasa.input.tools")
local notices = require("brasa.notices")
local schedule = require("brasa.schedule")
local supervisor = require("brasa.supervisor")
local timing = require("brasa.timing")

---@class brasa.Tool
---@field show fun(dt: number): boolean? On each frame while it is open. It returns true to be closed.
---@field open? fun()
---@field close? fun()

local SLOW_SPEEDS = { [1] = 0.25, [0.25] = 0.05, [0.05] = 1 }

---Back to front.
local PANELS = {
  { key = "f12", module = "brasa.tools.timeline", rewinds = true },
  { key = "f2", module = "brasa.tools.overlay" },
  { key = "f4", module = "brasa.tools.profiler" },
  { key = "f3", module = "brasa.tools.inspector" },
  { key = "f1", module = "brasa.tools.console" },
}

local SECONDS_BACK = 3

---@return brasa.rewind?
local function rewinder()
  local rewind = package.loaded["brasa.rewind"]
  if course.current == rewind then return rewind end
  notices.set("rewind", "brasa: rewinding is off, as it is with --record and --no-rewind")
  return nil
end

local ACTIONS = {
  f5 = function() supervisor.request = "restart scene" end,
  f6 = function() supervisor.request = "restart game" end,
  f7 = function()
    if supervisor.failure then
      supervisor.request = "resume"
    else
      supervisor.paused = not supervisor.paused
    end
  end,
  f8 = function()
    supervisor.request, supervisor.paused = supervisor.paused and "step" or nil, true
  end,
  f9 = function() supervisor.speed = SLOW_SPEEDS[supervisor.speed] or 1 end,
  f10 = function()
    local rewind = rewinder()
    if rewind then rewind.go_back(SECONDS_BACK) end
  end,
  f11 = function()
    local rewind = rewinder()
    if rewind and rewind.loop_end then
      rewind.seek(timing.ticks, rewind.take_over)
    elseif rewind then
      (rewind.loop_start() and rewind.mark_end or rewind.mark_start)()
    end
  end,
}

---@type table<table, brasa.Tool>
local opened = {}

local function toggle(panel)
  local tool = opened[panel] or require(panel.module)
  local call = opened[panel] and tool.close or not opened[panel] and tool.open
  opened[panel] = not opened[panel] and tool or nil
  if call then call() end
end

local function update(_, dt)
  if not supervisor.active then return end
  for key, action in pairs(ACTIONS) do
    input.reserve(key)
    if key == "f8" and input.repeated(key) or input.pressed(key) then action() end
  end
  if supervisor.failure then require("brasa.tools.error_panel").show(dt) end
  local rewind = course.current --[[@as brasa.rewind]]
  local is_unusual = supervisor.paused or supervisor.speed ~= 1 or rewind.loop_start and rewind.loop_start()
  if notices.list[1] or (is_unusual and not rewind.is_held) then require("brasa.tools.banner").show(dt) end
  for _, panel in ipairs(PANELS) do
    input.reserve(panel.key)
    if input.pressed(panel.key) and (not panel.rewinds or rewinder()) then toggle(panel) end
    if opened[panel] and opened[panel].show(dt) == true then toggle(panel) end
  end
end

schedule.add {
  name = "developer_tools",
  group = "tools",
  after = "tool_input",
  update = update,
  destroy = function()
    for _, panel in ipairs(PANELS) do
      if opened[panel] then toggle(panel) end
    end
  end,
}
