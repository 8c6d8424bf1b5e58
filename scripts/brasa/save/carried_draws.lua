-- What top levels worked out from random numbers. The next run draws others, so a save keeps the files' first values, and
-- resuming puts those in place of that run's own before anything else.

local closures = require("brasa.save.carried_closures")
local game = require("brasa.game")
local modules = require("brasa.modules")
local names = require("brasa.save.carried_names")
local slots = require("brasa.reload.slots")
local storage = require("brasa.host.storage")

---@class brasa.save.carried_draws
local draws = {}

---Each value is plain, or `{ name }` for an object, which is `{}` if it has no name.
---@class brasa.Draws
---@field tables table<string, { fields: table, class: table? }> By name.
---@field variables table<string, any>
---@field globals table
---@field codes table<string, brasa.CodeMark> Of the game's functions, by name.
---@field inputs number A digest of the arguments, and of the saves that top levels read.

---@return boolean
local function has_drawn()
  for _, file in ipairs(modules.files) do
    if file.run.results.random then return true end
  end
  return false
end

---A number that depends on the plain entries of all the tables in a table, however they are linked, and not on their order.
---@param root table
---@return number
local function digest(root)
  local sum, waiting, seen = 0, { root }, { [root] = true }
  local function text_of(value)
    if type(value) == "table" and not seen[value] then
      seen[value], waiting[#waiting + 1] = true, value
    end
    return names.is_plain(value) and tostring(value) or ""
  end
  while waiting[1] do
    for key, value in next, table.remove(waiting) do
      sum = (sum + storage.checksum(text_of(key) .. "=" .. text_of(value), 0)) % 2 ^ 32
    end
  end
  return sum
end

---@param read fun(slot: string, first: table?): table?
---@return number
local function digest_inputs(read)
  local slots_read = {}
  for _, file in ipairs(modules.files) do
    for key, results in pairs(file.run.results) do
      local slot = key:match("^save%.read%z(.*)")
      if slot then slots_read[slot] = read(slot, results[1][1]) end
    end
  end
  return digest { game.args, slots_read }
end

---@return brasa.Draws? draws Nil if no top level has drawn a random number.
function draws.take()
  local index = names.note(true)
  if not index.globals or not has_drawn() then return nil end
  local function encode(value)
    if names.is_plain(value) then return value end
    return { index.of[value] and index.of[value].name }
  end
  local function encode_all(fields)
    local encoded = {}
    for key, value in next, fields do
      if names.is_plain(key) then encoded[key] = encode(value) end
    end
    return encoded
  end
  local saved, codes =
    { tables = {}, variables = {}, globals = encode_all(index.globals), codes = {} }, closures.codes(index)
  for name, value in next, index.values do
    local named = index.of[value]
    if named.fields and not named.is_engines then
      saved.tables[name] = { fields = encode_all(named.fields), class = encode(getmetatable(value)) }
    end
    saved.codes[name] = codes:mark(value)
  end
  for name, variable in next, index.variables do
    saved.variables[name] = { encode(variable.first) }
  end
  saved.inputs = digest_inputs(function(slot) return (require("brasa.save").read(slot)) end)
  return saved
end

---A function in a shuffled list has another name in each run, so each name goes to one with the code that it had.
---@param index brasa.NameIndex
---@param marks table<string, brasa.CodeMark>
local function rename_functions(index, marks)
  local codes, spare, wanting = closures.codes(index), {}, {}
  for name, value in names.in_order(index.values) do
    local own = codes:mark(value)
    if own and not (marks[name] and codes:matches(value, marks[name])) then
      spare[own.code] = spare[own.code] or {}
      table.insert(spare[own.code], value)
    end
  end
  for name, mark in names.in_order(marks) do
    if not codes:matches(index.values[name], mark) then wanting[name] = table.remove(spare[mark.code] or {}, 1) end
  end
  for name, value in pairs(wanting) do
    index.values[name], index.of[value].name = value, name
  end
end

---Call it only if no script has changed. It does nothing if the arguments have, or a save that a top level read.
---@param saved brasa.Draws
function draws.restore(saved)
  if saved.inputs ~= digest_inputs(function(_, first) return first end) then return end
  local index, added = names.note(), {}
  rename_functions(index, saved.codes)
  for name in pairs(saved.tables) do
    if not index.values[name] then
      local value = {}
      index.values[name], index.of[value], added[name] = value, { name = name, fields = {} }, true
    end
  end
  local function decode(encoded, own)
    if type(encoded) ~= "table" then return encoded end
    return index.values[encoded[1] or false] or own
  end
  local function put(owner, first, encoded)
    for _, fields in ipairs { first, encoded } do
      for key in next, fields do
        local value = decode(encoded[key], first[key])
        if names.is_plain(key) and not slots.identical(value, first[key]) then
          first[key] = value
          rawset(owner, key, value)
        end
      end
    end
  end
  for name, one in pairs(saved.tables) do
    local value = index.values[name]
    if index.of[value].fields then put(value, index.of[value].fields, one.fields) end
    local class = decode(one.class, getmetatable(value))
    if index.of[value].fields and (added[name] or not names.handle_of(value)) then debug.setmetatable(value, class) end
  end
  put(_G, assert(index.globals), saved.globals)
  for name, box in pairs(saved.variables) do
    local variable = index.variables[name]
    if variable then
      variable.first = decode(box[1], variable.first)
      slots.set(variable[1], variable[2], variable.first)
    end
  end
end

return draws
