-- Gives wrong values to every function and field that the reference lists, and does so at every kind of moment. Each use must
-- be harmless or raise a message of the engine's own at the caller's line. A crash or a hang fails the run.
-- MISUSE_ROUNDS and MISUSE_SEED make a longer or another run, MISUSE_ONLY is a pattern for the names of the uses, and
-- MISUSE_TRACE prints each use before it is made.
local brasa, describe_value = require("brasa"), require("brasa.mistake").describe
local samples = require("spec.support.samples")

local ROUNDS, SEED = tonumber(os.getenv("MISUSE_ROUNDS")) or 1, tonumber(os.getenv("MISUSE_SEED")) or 1
local GAMES_IN_A_ROUND, USES_IN_A_GAME, RISK = 12, 24, 0.25

-- One round gives each place a sixth of the wrong values, and six rounds give it all.
local STRIDE = math.ceil(6 / ROUNDS)

local uses = require("pl.tablex").filter(
  require("spec.support.uses"),
  function(use) return use.name:find(os.getenv("MISUSE_ONLY") or "") end
)

-- Lua's own errors name the line of the engine's script, or of a library's, that raised them.
local function is_unclear(problem)
  return type(problem) ~= "string"
    or problem:find("brasa/[%w_/]+[.lua]*:%d+:")
    or problem:find("/pl/%w+%.lua:%d+:")
    or problem:find("attempt to %a+")
    or problem:find("bad argument #")
    or problem:find("stack overflow")
end

-- A game in which uses are tried, and what has gone wrong there.
local Trial = {}
Trial.__index = Trial

local function new_trial(seed)
  return setmetatable({ random = brasa.random.new(SEED * 100 + seed), faults = {}, returned = 0, raised = 0 }, Trial)
end

function Trial:restart()
  if self.objects then self:judge("stopping", pcall(self.objects.test_game.stop, self.objects.test_game)) end
  self.objects = samples.start()
end

function Trial:judge(label, ok, problem)
  local fault = not ok and is_unclear(problem) and tostring(problem):gsub("^spec/[%w_/.]+:%d+: ", ""):sub(1, 200)
  local key = fault and (fault:match("brasa/%S+:%d+:") or label:match("^[^(]*"))
  if key and not self.faults[key] then
    self.faults[key] = true
    table.insert(self.faults, ("%s\n  in %s"):format(fault, label))
  end
  return ok
end

function Trial:step(label) return self:judge(label, pcall(self.objects.test_game.step, self.objects.test_game)) end

-- Each calls `action` at its moment, and steps the game at least once.
local MOMENTS = {}

for _, callback in ipairs { "ui", "update", "draw" } do
  MOMENTS[callback] = function(trial, action, label)
    trial.objects.scene[callback] = action
    return trial:step(label)
  end
end

for _, callback in ipairs { "setup", "update", "draw", "on_collision", "on_die" } do
  MOMENTS["an entity's " .. callback] = function(trial, action, label)
    local scene = trial.objects.scene
    local ok = trial:judge(
      label,
      pcall(function()
        scene:spawn("a", { y = 104, body = { w = 9, h = 4, type = "static" } })
        local entity = scene:spawn("a", { y = 100, vy = 60, [callback] = action })
        if callback == "on_die" then entity:die() end
      end)
    )
    return ok and trial:step(label) and trial:step(label)
  end
end

MOMENTS["exit"] = function(trial, action, label)
  trial.objects.scene.exit = action
  brasa.switch("a")
  return trial:step(label)
end

MOMENTS["the time after its scene"] = function(trial, action, label)
  brasa.switch("a")
  trial:step(label)
  action()
  return trial:step(label)
end

function Trial:right_values(use, risk)
  local values = {}
  for index, kind in ipairs(use.types) do
    local is_owner = kind == "self" and not self.random:chance(risk / 2)
    values[index] = is_owner and self.objects[use.owner] or samples.value(kind, self.objects, self.random, risk)
  end
  return values
end

-- Returns a function that makes the use and tells whether it was accepted, one that takes it back, and its label.
function Trial:bind(use, values, remark)
  local shown = {}
  for index = 1, #use.types do
    shown[index] = describe_value(values[index])
  end
  local label = ("%s(%s)%s"):format(use.name, table.concat(shown, ", "), remark or "")
  local action, undo = use.bind(self.objects, unpack(values, 1, #use.types))
  return function()
    if os.getenv("MISUSE_TRACE") then print(label) end
    local ok = self:judge(label, pcall(action))
    self.returned, self.raised = self.returned + (ok and 1 or 0), self.raised + (ok and 0 or 1)
    return ok
  end,
    undo or function() end,
    label
end

-- Makes one use at the moment that suits it, and goes on in a fresh game if it has spoilt this one.
function Trial:try(use, values, remark)
  local objects = self.objects
  local action, undo, label = self:bind(use, values, remark)
  local well
  if use.owner == "ui" then
    well = MOMENTS.ui(self, action, label)
    objects.scene.ui = nil
  else
    well = not action() or self:step(label)
  end
  pcall(undo)
  local game = objects.test_game
  local recovered = well or self:step(label)
  if not (recovered and pcall(game.scene, game) and game:scene() == objects.scene) or game:exit_code() then
    self:restart()
  end
end

-- The test kit takes as long as it is asked to.
local function is_long_wait(use, index, value)
  return use.of_kit
    and type(value) == "number"
    and value > 1000
    and value < math.huge
    and (" ticks limit "):find(" " .. (use.parameters[index] or "") .. " ", 1, true)
end

function Trial:try_wrong_values(use)
  -- By name, so that a new function changes nothing for the others.
  local seed = SEED
  for index = 1, #use.name do
    seed = (seed * 31 + use.name:byte(index)) % 2 ^ 31
  end
  self.random:seed(seed)
  for index, kind in ipairs(use.types) do
    for number = self.random:integer(STRIDE), samples.WRONG_COUNT, STRIDE do
      local values = self:right_values(use, 0)
      values[index] = samples.wrong(number, self.objects)
      if not is_long_wait(use, index, values[index]) then self:try(use, values) end
      for _, field in ipairs(use.field and {} or samples.fields(kind)) do
        values = self:right_values(use, 0)
        values[index] = samples.value(field.class, self.objects, self.random, 0)
        values[index][field.name] = samples.wrong(number, self.objects)
        self:try(use, values, (" with %s = %s"):format(field.name, describe_value(values[index][field.name])))
      end
    end
  end
end

function Trial:conclude()
  self:restart()
  assert(not self.faults[1], table.concat(self.faults, "\n"))
  assert.is_true(self.returned > 20 and self.raised > 20)
end

describe("every function and field", function()
  -- The engine has much to say about these games.
  local stderr = io.stderr
  setup(function() rawset(io, "stderr", io.tmpfile()) end)
  teardown(function() rawset(io, "stderr", stderr) end)

  it("answers each wrong value clearly, or takes it without harm", function()
    local trial = new_trial(0)
    for index, use in ipairs(uses) do
      if not use.shares or use.shares ~= (uses[index - 1] or {}).shares then trial:restart() end
      trial:try_wrong_values(use)
    end
    trial:conclude()
  end)

  for moment, run in require("pl.tablex").sort(MOMENTS) do
    it("survives random misuse in " .. moment, function()
      local trial = new_trial(#moment)
      local pending = require("pl.tablex").filter(uses, function(use) return not use.of_kit end)
      for _ = 1, ROUNDS * GAMES_IN_A_ROUND do
        trial:restart()
        local actions, labels = {}, {}
        for index = 1, USES_IN_A_GAME do
          local use = trial.random:choice(pending)
          local action, _, label = trial:bind(use, trial:right_values(use, RISK))
          actions[index], labels[index] = action, label
        end
        local label, game = table.concat(labels, "; "), trial.objects.test_game
        local went_on = run(trial, function()
          while actions[1] do
            table.remove(actions, 1)()
          end
        end, label)
        if went_on then trial:judge(label, pcall(game.picture, game)) end
      end
      trial:conclude()
    end)
  end
end)
