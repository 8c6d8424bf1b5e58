-- The test kit's saves. Each game that a spec starts has an empty folder of its own, never the player's.

local background = require("brasa.host.background")
local course = require("brasa.course")
local game = require("brasa.game")
local mistake = require("brasa.mistake")
local places = require("brasa.test.places")
local store = require("brasa.save.store")
local test = require("brasa.test")

---@class brasa.TestGame
local Game = test.Game

---@type brasa.Launch?, string?
local owner, folder

local function remove_folder()
  if folder then places.remove(folder) end
  owner, folder = nil, nil
  return nil, true
end

local subscribed = false

function store.sandbox()
  if not subscribed then
    subscribed = true
    require("busted").subscribe({ "exit" }, remove_folder)
  end
  if owner ~= game.launch or not folder then
    remove_folder()
    owner, folder = game.launch, places.new_folder()
  end
  return folder .. "/"
end

---@param self brasa.TestGame
---@return brasa.Launch
local function launch_of(self)
  if not game.launch or game.launch.folder ~= self.folder then mistake.raise("this game has been stopped") end
  return game.launch
end

---Quits the game and starts it again with its saves and preferences, as a player would the next day.
function Game:restart()
  local launch = launch_of(self)
  course.current.stop()
  course.current.start(launch)
end

---The real folder of this game's saves, with a trailing slash.
---@return string
function Game:save_folder() return launch_of(self) and store.sandbox() end

---Minimises the imaginary window, which puts the game in the background from the next step.
function Game:minimise() return launch_of(self) and background.simulate(true) end

---Brings the window back after `minimise`.
function Game:restore() return launch_of(self) and background.simulate(false) end
