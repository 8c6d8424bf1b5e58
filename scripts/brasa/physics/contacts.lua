-- Telling entities and the event bus of a step's contacts.

local carried = require("brasa.save.carried")
local entities = require("brasa.entities")
local events = require("brasa.events")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.physics")
local mistake = require("brasa.mistake")
local restorations = require("brasa.host.state").restorations
local stages = require("brasa.scenes.stages")
local tiles = require("brasa.physics.tiles")
local types = require("brasa.host.types")

---@alias brasa.Other brasa.Entity|brasa.TileContact

---@class brasa.Entity
---@field on_collision? fun(self: brasa.Entity, other: brasa.Other, nx: number, ny: number) With the normal that points at `self`.
---@field on_crush? fun(self: brasa.Entity, other: brasa.Entity) On each tick that a kinematic body pushes it and it cannot give way.
---@field on_trigger_enter? fun(self: brasa.Entity, other: brasa.Other) When an overlap with or of a trigger begins.
---@field on_trigger_exit? fun(self: brasa.Entity, other: brasa.Other) Once for each `on_trigger_enter`, even after a death.

---How far a scene's contacts have been told, and both sides of each overlap that has begun, by its number.
---@class brasa.ContactState
---@field count integer
---@field told integer
---@field list table<integer, brasa.Contact> The host's, kept because fetching it allocates.
---@field room integer How many contacts it can have without having moved; 0 while a call that may fail is under way.
---@field fetched_in? integer The count of restorations when the list was fetched, since a rewind moves it too.
---@field stepped? boolean
---@field firsts table<integer, brasa.Entity|false>
---@field seconds table<integer, brasa.Other|false>
---@field resumed? table The overlaps that began in an earlier run, until the first step: a list of both sides, and the same by side.

---@class brasa.Stage
---@field contacts? brasa.ContactState

---@class brasa.physics.contacts
local contacts = {}

local by_slot, slots, is_heard, emit = entities.by_slot, fields.slots, events.is_heard, events.emit
local callback_of = mistake.callback
local COLLISION, CRUSH, ENTER = types.CONTACT_COLLISION, types.CONTACT_CRUSH, types.CONTACT_ENTER

---Reports a collision to both sides, even if the first one's callback kills either.
---@param entity brasa.Entity
---@param other brasa.Other
---@param nx number
---@param ny number
function contacts.collide(entity, other, nx, ny)
  local mine, theirs = callback_of(entity, "on_collision"), callback_of(other, "on_collision")
  if mine then mine(entity, other, nx, ny) end
  if theirs then
    theirs(other --[[@as brasa.Entity]], entity, 0 - nx, 0 - ny)
  end
  if is_heard("collision") then emit("collision", entity, other, nx, ny) end
end

---Reports the beginning or the end of an overlap to both sides.
---@param callback "on_trigger_enter"|"on_trigger_exit"
---@param event "trigger:enter"|"trigger:exit"
---@param entity brasa.Entity
---@param other brasa.Other
function contacts.overlap(callback, event, entity, other)
  local mine, theirs = callback_of(entity, callback), callback_of(other, callback)
  if mine then mine(entity, other) end
  if theirs then theirs(other, entity) end
  if is_heard(event) then emit(event, entity, other) end
end

local function key_of(other)
  return getmetatable(other) and other or ("%s %s %s"):format(other.column, other.row, other.trigger)
end

---Whether an overlap that the host finds new began in an earlier run.
local function resumes(resumed, entity, other)
  local both = resumed[entity] and resumed[entity][key_of(other)]
  if both then both.goes_on = true end
  return both ~= nil
end

---Ends the overlaps of an earlier run that the first step did not find.
---@param state brasa.ContactState
local function end_resumed(state)
  local resumed = assert(state.resumed)
  state.resumed = nil
  for _, both in ipairs(resumed) do
    if not both.goes_on then contacts.overlap("on_trigger_exit", "trigger:exit", both[1], both[2]) end
  end
end

---@param state brasa.ContactState
---@param contact brasa.Contact
local function tell(state, contact)
  local event, pair = contact.event, contact.pair
  if event > ENTER then
    local entity, other = state.firsts[pair], state.seconds[pair]
    state.firsts[pair], state.seconds[pair] = false, false
    if entity and other then contacts.overlap("on_trigger_exit", "trigger:exit", entity, other) end
    return
  end
  local entity, other = by_slot[contact.slot], contact.other == 0 and tiles.of(contact) or by_slot[contact.other]
  -- What died of an earlier contact meets nothing more: a bullet hits one enemy, and a coin is taken once.
  if not (entity and other and slots[entity] and (contact.other == 0 or slots[other])) then return end
  if event == COLLISION then
    contacts.collide(entity, other, contact.nx, contact.ny)
  elseif event == CRUSH then
    if callback_of(entity, "on_crush") then
      entity:on_crush(other --[[@as brasa.Entity]])
    end
    emit("crush", entity, other)
  else
    state.firsts[pair], state.seconds[pair] = entity, other
    if state.resumed and resumes(state.resumed, entity, other) then return end
    contacts.overlap("on_trigger_enter", "trigger:enter", entity, other)
  end
end

---Tells what has not been told yet, and then the exits that this causes. After an error it goes on from there.
---@param stage brasa.Stage
function contacts.tell(stage)
  local state = stage.contacts
  while state and state.told < state.count do
    if state.count > state.room or state.fetched_in ~= restorations() then
      state.list, state.room, state.fetched_in = assert(host.contacts(stage.world)), state.count, restorations()
    end
    local list, room = state.list, state.room
    for index = state.told, state.count - 1 do
      state.told = index + 1
      tell(state, list[index])
    end
    state.room = 0
    state.count, state.room = host.add_exits(stage.world), room
  end
  if state and state.resumed and state.stepped then end_resumed(state) end
end

---@param stage brasa.Stage
---@return brasa.ContactState
local function state_of(stage)
  stage.contacts = stage.contacts or { count = 0, told = 0, room = 0, list = {}, firsts = {}, seconds = {} }
  return stage.contacts
end

---Runs the host's step, after telling what an error left untold of the last one.
---@param stage brasa.Stage
---@param dt number
---@param gravity number
function contacts.step(stage, dt, gravity)
  contacts.tell(stage)
  local state = state_of(stage)
  local room = state.room
  state.told, state.count, state.room, state.stepped = 0, 0, 0, true
  state.count, state.room = host.step(stage.world, dt, gravity), room
end

carried.add {
  name = "overlaps",
  of = "scene",
  save = function(scene)
    local state, list = state_of(stages.of(scene)), {}
    for _, both in ipairs(state.resumed or {}) do
      table.insert(list, { both[1], both[2] })
    end
    for pair = 1, table.maxn(state.firsts) do
      local entity, other = state.firsts[pair], state.seconds[pair]
      if entity and other then table.insert(list, { entity, tiles.without_map(other) }) end
    end
    return list[1] and list
  end,
  restore = function(scene, list)
    local resumed = {}
    for _, both in ipairs(list) do
      local first, second = both[1], both[2]
      if first and second then
        table.insert(resumed, both)
        resumed[first], resumed[second] = resumed[first] or {}, resumed[second] or {}
        resumed[first][key_of(second)], resumed[second][first] = both, both
      end
    end
    state_of(stages.of(scene)).resumed = resumed
  end,
}

return contacts
