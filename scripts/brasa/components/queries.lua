-- Finding a scene's entities by the components that they have and lack.

local arrays = require("brasa.components.arrays")
local columns = require("brasa.columns")
local entities = require("brasa.entities")
local focus = require("brasa.entities.slots").focus
local host = require("brasa.host.components")
local members = require("brasa.components.members")
local host_state = require("brasa.host.state")
local mistake = require("brasa.mistake")
local schedule = require("brasa.schedule")
local store = require("brasa.components.store")

---What one system has seen of a query.
---@class brasa.Tracker
---@field seen brasa.host.SlotSet
---@field gone brasa.host.SlotSet Those that it saw and that have died, since another may have the slot by now.
---@field entered brasa.SlotList
---@field left brasa.SlotList
---@field turn? integer
---@field version? integer

---The entities of one scene that have some components and lack others. Its lists hold slots, in rising order.
---@class brasa.Query
---@field package stage brasa.Stage
---@field package present string[]
---@field package absent string[]
---@field package parts brasa.Members[] Those of `present`, and then those of `absent`.
---@field package sets brasa.host.SlotSet[][]
---@field package found brasa.Members
---@field package total integer
---@field package list brasa.SlotList
---@field package listed? integer The version that the list holds.
---@field package turn? integer When the list was last given out.
---@field package restorations? integer
---@field package revision? integer
---@field package trackers table<string, brasa.Tracker>
local Query = { __name = "query" }
Query.__index = Query

---@class brasa.Stage
---@field queries? table<string, brasa.Query>
---@field trackers? brasa.Tracker[]

---@class brasa.components.queries
local queries = {}

local NONE = {}

local function new_list() return { count = 0, capacity = 0 } end

---@param query brasa.Query
local function resolve(query)
  local parts, sets = {}, { { query.stage.carriers.set }, {} }
  for side, names in ipairs { query.present, query.absent } do
    for _, name in ipairs(names) do
      table.insert(parts, store.component(name).members)
      table.insert(sets[side], parts[#parts].set)
    end
  end
  query.parts, query.sets, query.revision, query.found.version, query.listed = parts, sets, store.revision, -1, nil
  for _, tracker in pairs(query.trackers) do
    tracker.version = nil
  end
end

---Brings the query's set up to date, and returns its version.
---@param query brasa.Query
---@return integer
local function refresh(query)
  mistake.expect_self(query, Query)
  if not query.stage.carriers then mistake.raise("the scene '%s' has ended", query.stage.name) end
  if query.revision ~= store.revision then resolve(query) end
  local version, parts, found = 0, query.parts, query.found
  for index = 1, #parts do
    version = version + parts[index].version
  end
  if version ~= found.version then
    query.total, found.version = found.set:select(query.sets[1], query.sets[2]), version
  end
  return version
end

---@param query brasa.Query
---@return brasa.SlotList
local function listed(query)
  local version, restorations = refresh(query), host_state.restorations()
  if version ~= query.listed or restorations ~= query.restorations then
    columns.fill(query.list, query.found.set, query.turn == schedule.turn)
  end
  query.listed, query.restorations, query.turn = version, restorations, schedule.turn
  return query.list
end

---How many entities match.
---@return integer
function Query:count()
  refresh(self)
  return self.total
end

---The slots of those that match now, from 1 to `count`. Nothing changes the list until the system returns.
---@return table<integer, integer> slots
---@return integer count
function Query:slots()
  local list = listed(self)
  return arrays.of_list(list), list.count
end

---@param query brasa.Query
---@param slot integer
---@return boolean
local function matches(query, slot)
  local parts, needed = query.parts, #query.present
  if not query.stage.carriers or not members.has(query.stage.carriers, slot) then return false end
  for index = 1, #parts do
    if members.has(parts[index], slot) ~= (index <= needed) then return false end
  end
  return true
end

---Cursors whose loops ran to their end, so that the next loop allocates nothing.
local spare = {}

local function step(cursor)
  ::next_slot::
  local index = cursor.index + 1
  if index > cursor.count then
    cursor.query, cursor.items, spare[#spare + 1] = false, false, cursor
    return nil
  end
  local slot = cursor.items[index]
  cursor.index = index
  if not matches(cursor.query, slot) then goto next_slot end
  local entity = entities.at(slot)
  focus(entity, slot)
  return entity, slot
end

---Loops over the entities that match, with their slots. It skips those that stop matching on the way.
---@return fun(cursor: any): brasa.Entity, integer
---@return any
function Query:each()
  local list, cursor = listed(self), spare[#spare] or {}
  spare[#spare] = nil
  cursor.query, cursor.items, cursor.index, cursor.count = self, list.items, 0, list.count
  return step, cursor
end

local PRESENT, ABSENT = {}, {}

---@param query brasa.Query
---@return brasa.Tracker
local function track(query)
  local version, asker = refresh(query), schedule.running or ""
  local tracker, found = query.trackers[asker], query.found.set
  if not tracker then
    tracker = { seen = host.new_set(), gone = host.new_set(), entered = new_list(), left = new_list() }
    query.trackers[asker] = tracker
    table.insert(query.stage.trackers, tracker)
  end
  if tracker.turn == schedule.turn then return tracker end
  tracker.turn, tracker.entered.count, tracker.left.count = schedule.turn, 0, 0
  if tracker.version == version then return tracker end
  local seen, gone = tracker.seen, tracker.gone
  gone:take(seen, found)
  columns.fill(tracker.left, gone, false)
  PRESENT[1], ABSENT[1], tracker.version = found, seen, version
  gone:select(PRESENT, ABSENT)
  columns.fill(tracker.entered, gone, false)
  gone:select(NONE, NONE)
  seen:select(PRESENT, NONE)
  return tracker
end

---The slots of those that have come to match since this system last asked.
---@return table<integer, integer> slots
---@return integer count
function Query:entered()
  local list = track(self).entered
  return arrays.of_list(list), list.count
end

---The slots of those that have stopped matching, or died, since this system last asked. One may have entered again.
---@return table<integer, integer> slots
---@return integer count
function Query:left()
  local list = track(self).left
  return arrays.of_list(list), list.count
end

---@param stage brasa.Stage
---@param text string
---@return brasa.Query
function queries.new(stage, text)
  mistake.expect("argument of scene:query", "string", text)
  local present, absent = {}, {}
  for sign, name in text:gmatch("(!?)([^%s,]+)") do
    table.insert(sign == "" and present or absent, store.component(name).name)
  end
  if not present[1] then mistake.wrong("query", 'a component to look for, as in "heat !frozen"', text) end
  stage.carriers, stage.queries, stage.trackers =
    stage.carriers or members.new(), stage.queries or {}, stage.trackers or {}
  local query = { stage = stage, present = present, absent = absent, found = members.new(), total = 0 }
  query.list, query.trackers = new_list(), {}
  stage.queries[text] = setmetatable(query, Query)
  return query
end

---Notes which of the slots that each system has seen are about to be freed.
---@param stage brasa.Stage
function queries.sweep(stage)
  for _, tracker in ipairs(stage.trackers or NONE) do
    tracker.gone:take(tracker.seen, stage.carriers.set)
  end
end

---Frees what a scene that has ended had in the host.
---@param stage brasa.Stage
function queries.finish(stage)
  for _, tracker in ipairs(stage.trackers or NONE) do
    tracker.seen:destroy()
    tracker.gone:destroy()
  end
  for _, query in pairs(stage.queries or NONE) do
    query.found.set:destroy()
  end
  if stage.carriers then stage.carriers.set:destroy() end
  stage.carriers, stage.queries, stage.trackers = nil, nil, nil
end

return queries
