-- Gives live closures their new bodies. A closure's code cannot be changed, so each gets a replacement that shares
-- its captured variables, and references to it are swapped.

local bytecode = require("brasa.reload.bytecode")
local revision_module = require("brasa.reload.revision")
local slots = require("brasa.reload.slots")

local upvalueid, upvaluejoin = debug.upvalueid, debug.upvaluejoin

---@class brasa.Leftover
---@field path string
---@field prototype brasa.Prototype
---@field line integer
---@field reason? string Nil where the old body does the same as the new one.
---@field closures? table<function, boolean> A weak set of those that keep it, unless it is a coroutine that does.

---@class brasa.Upgrade
---@field likeness brasa.Likeness
---@field swaps table What is to stand in for each table or function.
---@field built function[]
---@field moves table<userdata, brasa.Cell> Variables whose closures are to share another's storage.
---@field reassigned boolean Whether a live variable is among them.
---@field leftovers brasa.Leftover[]
local Upgrade = {}
Upgrade.__index = Upgrade

---@class brasa.reload.upgrade
local upgrade = {}

---@param likeness brasa.Likeness
---@return brasa.Upgrade
function upgrade.new(likeness)
  local self = { likeness = likeness, swaps = {}, built = {}, moves = {}, leftovers = {} }
  self.reassigned = false
  for stand_in, real in pairs(likeness.new.stand_ins) do
    self.swaps[stand_in] = real
  end
  return setmetatable(self, Upgrade)
end

-- The compiler takes a variable that its first code never assigned for a constant, for as long as it exists.
local function make_assignable(self, closure, index)
  local id = upvalueid(closure, index)
  if not self.moves[id] then
    self.moves[id], self.reassigned = revision_module.cell(), true
    slots.set(self.moves[id], 1, slots.get(closure, index))
  end
  return self.moves[id]
end

---Plans that all closures which capture a staged variable get the live one instead.
---@param staged function
---@param staged_index integer
---@param staged_variable? brasa.Variable
---@param live function
---@param live_index integer
---@param live_variable? brasa.Variable
function Upgrade:share(staged, staged_index, staged_variable, live, live_index, live_variable)
  local id = upvalueid(staged, staged_index)
  if id == upvalueid(live, live_index) then return end
  if staged_variable and staged_variable.assigned and live_variable and not live_variable.assigned then
    self.moves[id] = make_assignable(self, live, live_index)
  else
    self.moves[id] = revision_module.cell(live, live_index)
  end
end

local function variable_of(code, index) return code.prototype and code.prototype.upvalues[index] end

local function adopt_closure(self, new, live)
  local new_code, live_code = self.likeness:code_of(new), self.likeness:code_of(live)
  for name, index in pairs(new_code.captured) do
    local live_index = live_code.captured[name]
    if live_index then
      self:share(new, index, variable_of(new_code, index), live, live_index, variable_of(live_code, live_index))
    end
  end
  if new_code.prototype ~= live_code.prototype then
    self.swaps[live] = new
  else
    self.swaps[new] = live
  end
end

---Takes over a merge's pairs: live tables stand in for staged ones, and staged closures for live ones.
---@param merge brasa.Merge
function Upgrade:adopt(merge)
  for _, pair in ipairs(merge.pairing.pairs) do
    if type(pair.new) == "table" then
      self.swaps[pair.new] = pair.live
    else
      adopt_closure(self, pair.new, pair.live)
    end
  end
  for live, successor in pairs(merge.successors) do
    if not self.swaps[live] then self.swaps[live] = self.swaps[successor] or successor end
  end
end

-- For each upvalue of the new body, the file's cell or the index of the old closure's upvalue; or why there is none.
local function plan_upvalues(code, cells)
  local sources = {}
  for index, variable in ipairs(code.target.upvalues) do
    sources[index] = variable.file_level and cells[variable] or code.captured[variable.name]
    if not sources[index] then return nil, ("it now needs '%s', which it never captured"):format(variable.name) end
  end
  return sources
end

local function build(self, closure, code, plan)
  local replacement, sources, variables = plan.factory(), plan.sources, code.target.upvalues
  for index = 1, #sources do
    local source = sources[index]
    if type(source) == "function" then
      upvaluejoin(replacement, index, source, 1)
    else
      upvaluejoin(replacement, index, closure, source)
      if variables[index].assigned and not code.prototype.upvalues[source].assigned then
        make_assignable(self, closure, source)
      end
    end
  end
  debug.setfenv(replacement, debug.getfenv(closure))
  self.built[#self.built + 1], self.swaps[closure] = replacement, replacement
end

local function add_leftover(self, revision, code, reason, closures)
  local line = (code.target or code.prototype).first_line
  local leftover = { path = revision.file.path, prototype = code.prototype, line = line }
  leftover.reason, leftover.closures = reason, closures
  table.insert(self.leftovers, leftover)
end

local function is_unchanged(revision, code)
  if not code.target or code.target.key ~= code.prototype.key then return false end
  for index, variable in ipairs(code.prototype.upvalues) do
    local counterpart = code.target.upvalues[index]
    if (variable.file_level or counterpart.file_level) and revision.targets[variable] ~= counterpart then
      return false
    end
  end
  return true
end

local function make_plan(self, revision, code, cells)
  if is_unchanged(revision, code) then return {} end
  ---@type table?, string?
  local sources, reason = nil, "it was removed from the file, or cannot be told from its neighbours"
  if code.target then
    sources, reason = plan_upvalues(code, cells)
  end
  if sources then return { sources = sources, factory = bytecode.factory(code.target) } end
  local plan = { closures = setmetatable({}, { __mode = "k" }) }
  add_leftover(self, revision, code, "a stored function keeps its old body: " .. reason, plan.closures)
  return plan
end

---Builds replacements for those live closures of a file that have no staged partner.
---@param revision brasa.Revision
---@param cells table<brasa.Variable, brasa.Cell> The new version's file-level locals.
function Upgrade:rebuild(revision, cells)
  local likeness, plans, running = self.likeness, {}, {}
  local scope = likeness.scope
  for _, closure in ipairs(scope:closures_of(revision.file.path)) do
    local code = not self.swaps[closure] and likeness:code_in(closure, revision, "old")
    if code then
      plans[code] = plans[code] or make_plan(self, revision, code, cells)
      if plans[code].sources then
        build(self, closure, code, plans[code])
      elseif plans[code].closures then
        plans[code].closures[closure] = true
      end
    end
  end
  for _, frame in ipairs(scope.heap.live.running) do
    local code = debug.getinfo(frame[1], "S").source == "@" .. revision.file.path and likeness:code_of(frame[1])
    if code and code.prototype and not running[code] then
      local outdated = frame[2] and not (code.target and code.target.code == code.prototype.code)
      running[code] = true
      add_leftover(
        self,
        revision,
        code,
        outdated and "a coroutine runs this function's old body until it returns" or nil
      )
    end
  end
end

local function join_moved(moves, closures)
  for _, closure in ipairs(closures) do
    for index = 1, 255 do
      if not debug.getupvalue(closure, index) then break end
      local cell = moves[upvalueid(closure, index)]
      if cell then upvaluejoin(closure, index, moves[upvalueid(cell, 1)] or cell, 1) end
    end
  end
end

---Makes closures share their variables as planned. No live value changes by it.
---@param cells brasa.Cell[] The cells that the histories keep.
function Upgrade:join(cells)
  local scope = self.likeness.scope
  join_moved(self.moves, self.likeness.new.region.functions)
  if not self.reassigned then return end
  join_moved(self.moves, self.built)
  join_moved(self.moves, cells)
  for _, revision in ipairs(scope.revisions) do
    join_moved(self.moves, scope:closures_of(revision.file.path))
  end
end

return upgrade
