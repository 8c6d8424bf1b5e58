-- Starting and stopping a game. One process can run many, one after another.

local assets = require("brasa.assets")
local core = require("brasa.host.core")
local director = require("brasa.scenes.director")
local entities = require("brasa.entities")
local events = require("brasa.events")
local host_files = require("brasa.host.files")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local modules = require("brasa.modules")
local notices = require("brasa.notices")
local plugins = require("brasa.plugin")
local random = require("brasa.random")
local scenes = require("brasa.scenes")
local schedule = require("brasa.schedule")
local settings = require("brasa.settings")
local timing = require("brasa.timing")

---@class brasa.Launch
---@field folder string The game's real folder.
---@field seed number
---@field args? string[]
---@field checked? boolean Whether indexing a component's array is checked.
---@field main? fun() Runs in place of the folder's main.lua, for the engine's own commands.

---@class brasa.game
---@field launch? brasa.Launch How the running game was started.
---@field args string[]
---@field exit_code? integer Set once the game is to end.
---@field abandoned? boolean Whether it is being stopped only to start afresh, so that nothing is to carry on.
local game = { args = {} }

---Loads the built-in plugins.
function game.load_plugins() plugins.load() end

---Raises unless the folder holds a game.
---@param launch brasa.Launch
function game.check(launch)
  host_files.mount(launch.folder)
  if not launch.main and not host_files.resolve("main.lua") then
    error(("%s/%s"):format(launch.folder:gsub("/+$", ""), core.error()), 0)
  end
end

---Runs the game's files and enters its first scene.
---@param launch brasa.Launch
function game.start(launch)
  game.load_plugins()
  game.launch, game.args, game.exit_code = launch, launch.args or {}, nil
  game.check(launch)
  plugins.checked = launch.checked or plugins.always_checked
  random.seed(launch.seed)
  schedule.refresh()
  local main = launch.main or modules.start
  main()
  plugins.start()
  schedule.refresh()
  entities.registry:check_spelling()
  scenes.registry:check_spelling()
  director.start(settings.current.start, settings.place)
end

---@param code? integer
function game.quit(code)
  if code ~= nil and (type(code) ~= "number" or code % 1 ~= 0 or code < 0 or code > 255) then
    mistake.wrong("exit code", "a whole number from 0 to 255", code)
  end
  if not loading.reloading() then game.exit_code = game.exit_code or code or 0 end
end

---Ends the scenes and frees all that the game made. If its callbacks fail, it still finishes, and then raises.
function game.stop()
  local first_problem
  for _, stop in ipairs { director.stop, schedule.stop, plugins.stop, modules.stop } do
    repeat
      local ok, problem = pcall(stop)
      first_problem = first_problem or (not ok and problem)
    until ok
  end
  events.clear()
  assets.clear()
  notices.clear()
  settings.reset()
  timing.reset()
  core.end_game()
  game.launch, game.abandoned = nil, nil
  if first_problem then error(first_problem, 0) end
end

return game
