-- What the game has changed in its files' state: their variables, its globals, and the tables that they made as they
-- loaded. Only the changes are kept, so whatever an update of the game edits takes effect.

local names = require("brasa.save.carried_names")
local slots = require("brasa.reload.slots")

---@class brasa.save.carried_files
local files = {}

---@class brasa.Change
---@field was any What the field held at first, if that was not an object.
---@field always? boolean It was an object, so an edit cannot be told.
---@field removed? boolean

---The changes to one table, or to the variables and globals.
---@class brasa.Changed
---@field changes table<any, brasa.Change>
---@field values table

---The name under which variables and globals are kept, as if they were the fields of one table.
files.VARIABLES = ""

---@class brasa.Holder
---@field first table
---@field now table
---@field set fun(now: table, key: any, value: any)

---@param index brasa.NameIndex
---@return brasa.Holder
local function variables_of(index)
  local first, now, globals = {}, {}, {}
  for name, variable in next, index.variables do
    if not variable.is_late then
      first[name], now[name] = variable.first, slots.get(variable[1], variable[2])
    end
  end
  for _, fields in ipairs { index.globals or {}, index.globals and _G } do
    for key in next, fields do
      local name = type(key) == "string" and "global " .. key
      if name then
        globals[name], first[name], now[name] = key, index.globals[key], rawget(_G, key)
      end
    end
  end
  local function set(_, name, value)
    local variable, global = index.variables[name], globals[name] or tostring(name):match("^global (.*)")
    if variable or global then slots.set(variable and variable[1] or _G, variable and variable[2] or global, value) end
  end
  return { first = first, now = now, set = set }
end

local function is_within(part, whole)
  for key, value in next, part do
    if not rawequal(value, rawget(whole, key)) then return false end
  end
  return true
end

---@param only? table<string, any> With it, those that are as they were at first are left out unless it names them.
---@return table<string, brasa.Holder>
local function holders(only)
  local index = names.note(true)
  local by_name = { [files.VARIABLES] = variables_of(index) }
  for name, value in next, index.values do
    local named = index.of[value]
    local first = not named.is_engines and named.fields
    if first and (not only or only[name] or not (is_within(first, value) and is_within(value, first))) then
      by_name[name] = { first = first, now = value, set = rawset }
    end
  end
  return by_name
end

---How a table's fields differ from those that it had at first.
---@param first table
---@param now table
---@return table<any, brasa.Change>
function files.changes(first, now)
  local changes = {}
  for _, fields in ipairs { first, now } do
    for key in next, fields do
      local was, value = first[key], rawget(now, key)
      if not slots.identical(was, value) then
        changes[key] = names.is_plain(was) and { was = was } or { always = true }
        changes[key].removed = value == nil or nil
      end
    end
  end
  return changes
end

---Whether a change is to be made again in a field that starts as `first`.
---@param change brasa.Change
---@param first any
---@return boolean
function files.still_applies(change, first) return change.always or slots.identical(first, change.was) end

---@param earlier? table<string, brasa.Changed> What was taken before. A change that has been undone since counts too.
---@return table<string, brasa.Changed> by_name
function files.take(earlier)
  local by_name = {}
  for name, holder in next, holders(earlier or {}) do
    local changed = { changes = files.changes(holder.first, holder.now), values = {} }
    for key in next, earlier and earlier[name] and earlier[name].changes or {} do
      if holder.first[key] == nil then changed.changes[key] = changed.changes[key] or { removed = true } end
    end
    for key in next, changed.changes do
      changed.values[key] = rawget(holder.now, key)
    end
    by_name[name] = next(changed.changes) ~= nil and changed or nil
  end
  return by_name
end

---Makes the saved changes, and takes back those that `enter` and `setup` have just made.
---@param unpack_changed fun(name: string, live: brasa.Changed): brasa.Changed?
---@param is_updated boolean Whether the game's code has changed since. What it then adds may be something that it needs.
function files.restore(unpack_changed, is_updated)
  local by_name = holders()
  for name, holder in names.in_order(by_name) do
    local saved = unpack_changed(name, { changes = {}, values = holder.now }) or { changes = {} }
    for key in next, files.changes(holder.first, holder.now) do
      local first = holder.first[key]
      if not saved.changes[key] and (first ~= nil or not is_updated) then holder.set(holder.now, key, first) end
    end
    for key, change in next, saved.changes do
      local value = saved.values[key]
      if files.still_applies(change, holder.first[key]) and (value ~= nil or change.removed) then
        holder.set(holder.now, key, value)
      end
    end
  end
end

return files
