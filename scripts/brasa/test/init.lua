-- The test kit, `brasa.test`: starts a real game headless and plays it as a player would. Each other module in this
-- folder adds the methods for one feature.

local course = require("brasa.course")
local director = require("brasa.scenes.director")
local files = require("brasa.files")
local game = require("brasa.game")
local mistake = require("brasa.mistake")
local places = require("brasa.test.places")
local stages = require("brasa.scenes.stages")
local supervisor = require("brasa.supervisor")
local window = require("brasa.host.window")

---Starts games for specs. The game that a spec started ends with the spec.
---@class brasa.test
local test = {}

---A running game.
---@class brasa.TestGame
---@field folder string Its real folder.
---@field package temporary boolean
local Game = require("brasa.test.class")("test game")
test.Game = Game

---@class brasa.TestOptions
---@field seed? number 1 by default.
---@field copy? boolean Runs a temporary copy of the game's folder, which `write` and `edit` may change.
---@field scene? string A scene to switch to at once.
---@field args? string[]
---@field files? table<string, string> More files for a game that is given as a function.
---@field tools? boolean Runs it as a window does, with the tools on and with errors freezing the game, not raising.
---@field rewind? boolean With `tools`, has rewinding on too.
---@field replay? string A replay to play, by its path from the spec's folder. Its seed and arguments are used.
---@field record? string Where to write a replay of the run.

---@type brasa.TestGame?
local current
local subscribed = false

---Writes one of the game's files, as an editor would. The next step reloads it. Only a copy of a game can be written to.
---@param path string
---@param contents string
function Game:write(path, contents)
  mistake.expect("argument 'path' of game:write", "string", path)
  mistake.expect("argument 'contents' of game:write", "string", contents)
  if not self.temporary then mistake.raise("to write to a game's files, start it with { copy = true }") end
  local real = self.folder .. "/" .. path
  require("pl.dir").makepath(real:match("^(.*)/"))
  local written, problem = require("pl.utils").writefile(real, contents, true)
  if not written then mistake.raise("%s", problem) end
end

---Replaces the first `old` in one of the game's files with `new`, and steps once so that it reloads.
---@param path string
---@param old string Plain text.
---@param new string
function Game:edit(path, old, new)
  mistake.expect("argument 'old' of game:edit", "string", old)
  mistake.expect("argument 'new' of game:edit", "string", new)
  local text = files.read(path)
  local first, last = text:find(old, 1, true)
  if not first then mistake.raise("%s does not contain %s", path, mistake.describe(old)) end
  self:write(files.find(path), text:sub(1, first - 1) .. new .. text:sub(last + 1))
  self:step()
end

---Ends the game. It also happens by itself after each spec.
function Game:stop()
  if current ~= self then return end
  current = nil
  local ok, problem = pcall(course.current.stop)
  supervisor.stop()
  course.finish()
  if self.temporary then places.remove(self.folder) end
  if not ok then error(problem, 0) end
end

local function stop_current()
  if current then current:stop() end
end

---The game whose folder holds the spec that is calling.
---@return string
local function own_game()
  local path, folder = require("pl.path"), places.beside_spec("spec.lua")
  repeat
    folder = path.dirname(folder)
    if path.isfile(folder .. "/main.lua") then return folder end
  until #folder <= 1
  mistake.raise("this spec lies in no game's folder: give test.start the game")
  return folder
end

---Starts a game and enters its first scene.
---@param source? string|table<string, string>|fun() A game's folder, by default the one that holds the spec; or its files' contents by path; or a function to run as its main.lua.
---@param options? brasa.TestOptions
---@return brasa.TestGame
function test.start(source, options)
  mistake.expect("argument 'options' of test.start", "table", options or {})
  source, options = source or own_game(), options or {}
  for name, kind in pairs { files = "table", record = "string", replay = "string" } do
    if options[name] then mistake.expect(("option '%s' of test.start"):format(name), kind, options[name]) end
  end
  if type(source) == "string" then source = require("pl.path").abspath(source) end
  if type(source) == "string" and not require("pl.path").isdir(source) then mistake.raise("%s is no folder", source) end
  stop_current()
  if not subscribed then
    subscribed = true
    require("busted").subscribe({ "test", "end" }, function()
      local ok, problem = pcall(stop_current)
      if not ok then io.stderr:write("while the spec's game ended: ", tostring(problem), "\n") end
      return nil, true
    end)
  end
  local self = setmetatable({
    folder = source --[[@as string]],
    temporary = type(source) ~= "string" or options.copy,
  }, Game)
  current = self
  if self.temporary then
    self.folder = places.new_folder()
    for _, path in ipairs(type(source) == "string" and require("pl.dir").getallfiles(source) or {}) do
      self:write(require("pl.path").relpath(path, source), require("pl.utils").readfile(path, true))
    end
    for path, contents in pairs(type(source) == "table" and source or options.files or {}) do
      self:write(path, contents)
    end
  end
  local main = type(source) == "function" and source or nil
  if options.record then require("brasa.replay").record(places.beside_spec(options.record)) end
  if options.replay then require("brasa.replay").play(places.beside_spec(options.replay)) end
  if options.rewind then require("brasa.rewind").enable() end
  local driver = options.tools and supervisor or course.current
  driver.start { folder = self.folder, seed = options.seed or 1, args = options.args, main = main }
  if options.scene then
    director.switch(options.scene)
    director.apply()
  end
  return self
end

---Runs frames of one tick each. `draw` callbacks run, but no picture is made until one is read.
---@param ticks? integer 1 by default.
function Game:step(ticks)
  mistake.expect("argument 'ticks' of game:step", "number", ticks or 1)
  for _ = 1, ticks or 1 do
    self:frame()
  end
end

---Steps until `condition()` is true, and returns the ticks that took. It is an error if it is not within `limit` ticks.
---@param condition fun(): any
---@param limit? integer 3,600 by default.
---@return integer ticks
function Game:step_until(condition, limit)
  mistake.expect("argument 'condition' of game:step_until", "function", condition)
  mistake.expect("argument 'limit' of game:step_until", "number", limit or 1)
  for ticks = 0, limit or 3600 do
    if ticks > 0 then self:frame() end
    if condition() then return ticks end
  end
  mistake.raise("the condition is still false after %d ticks", limit or 3600)
  return 0
end

---Runs one frame as a window would after `seconds` of real time: with any number of ticks, and interpolated.
---@param seconds? number
function Game:frame(seconds)
  mistake.expect("argument 'seconds' of game:frame", "number", seconds or 0)
  self:scene()
  local driver = supervisor.active and supervisor or course
  driver.advance(seconds)
  driver.draw("none")
  supervisor.rest()
end

---The top scene.
---@return brasa.Scene
function Game:scene()
  if current ~= self then mistake.raise("this game has been stopped") end
  return stages.top and stages.top.scene or {} -- a game that failed to start has none
end

---The code that the game passed to `brasa.quit`, or `nil` while it runs.
---@return integer?
function Game:exit_code() return current == self and game.exit_code or nil end

---Resizes the imaginary window.
---@param width integer
---@param height integer
function Game:resize(width, height) return self and window.resize(width, height) end

return test
