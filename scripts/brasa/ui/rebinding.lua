-- The ready-made scene in which a player changes the controls.

local bindings = require("brasa.input.bindings")
local context = require("brasa.ui.context")
local controls = require("brasa.input.controls")
local director = require("brasa.scenes.director")
local feed = require("brasa.input.feed")
local mistake = require("brasa.mistake")
local scenes = require("brasa.scenes")
local stages = require("brasa.scenes.stages")
local ui = require("brasa.ui")

---@class brasa.rebinding
local rebinding = {}

---@class brasa.RebindOptions
---@field actions? string[] Which actions to show, in order; all by default.
---@field player? integer Whose controls these are; everyone's by default.
---@field words? table<string, string> Other text for an action, or for one of the scene's own words.

local IS, NAME, PATIENCE = feed.HAPPENINGS, "brasa:rebind", 5
local OPTIONS = { actions = "table", player = "number", words = "table" }
local WORDS = {
  controls = "Controls",
  keys = "Keys",
  gamepad = "Gamepad",
  reset = "Reset",
  back = "Back",
  prompt = "Press a key or button",
}
local CANCELS, CLEARS = { escape = true }, { backspace = true, delete = true }

---Each action shows two controls of the keyboard and mouse, and then one of the gamepad.
local COLUMNS, PAD_COLUMN = 3, 3
local TITLE = { align = "left", grow = true }

---The index in `names` of the control that a column shows.
local function index_in(names, column)
  local wanted = column == PAD_COLUMN and 1 or column
  for index, name in ipairs(names) do
    wanted = wanted - (controls.is_on_pad(name) == (column == PAD_COLUMN) and 1 or 0)
    if wanted == 0 then return index end
  end
end

local function names_of(scene, row) return bindings.names(row.binding, scene.player) end

local function relabel(scene)
  scene.version = bindings.version
  for _, row in ipairs(scene.rows) do
    local names = names_of(scene, row)
    for column = 1, COLUMNS do
      local stick = column == PAD_COLUMN and row.binding.stick
      local name = names[index_in(names, column)] or (stick and controls.name(stick))
      row[column] = name and controls.label(name) or "–"
    end
  end
end

---Puts a control, or none, in a cell. An action that had the control gets the cell's old one in exchange.
local function assign(scene, row, column, name)
  local names = names_of(scene, row)
  local index = index_in(names, column)
  local old = names[index]
  local function replace(list, from, to)
    for place = #list, 1, -1 do
      if list[place] == from then
        table.remove(list, place)
        if to then table.insert(list, place, to) end
        return true
      end
    end
  end
  if name == old then return end
  for _, other in ipairs(name and scene.rows or {}) do
    local theirs = other == row and names or names_of(scene, other)
    if other == row and old then table.remove(names, index) end
    if replace(theirs, name, old) and other ~= row then bindings.choose(other.action, theirs, scene.player) end
  end
  if name then table.insert(names, math.min(index or #names + 1, #names + 1), name) end
  if not name then replace(names, old, nil) end
  bindings.choose(row.action, names, scene.player)
end

---The control that an event presses, if any.
local function pressed_name(happening, code, x, y)
  if happening == IS.wheel and y ~= 0 then return y < 0 and "wheel:up" or "wheel:down" end
  local is_press = happening == IS.pointer_down or (happening == IS.key and x == 1) or (happening == IS.pad and x > 0.6)
  return is_press and controls.name(code) or nil
end

local function stop_listening(scene)
  scene.waiting, stages.of(scene).ui.listener = nil, nil
end

local function listen(scene, row, column)
  local own = assert(context.current)
  scene.waiting, own.held_slot = { row = row, column = column, ends = own.time + PATIENCE }, nil
  function own.listener(happening, code, device, x, y)
    local name = pressed_name(happening, code, x, y)
    if not name then return false end
    local is_finger, fits =
      happening == IS.pointer_down and device > 0, controls.is_on_pad(name) == (column == PAD_COLUMN)
    if CLEARS[name] then
      assign(scene, row, column, nil)
    elseif fits and not CANCELS[name] and not is_finger then
      assign(scene, row, column, name)
    end
    stop_listening(scene)
    return true
  end
end

local Scene = { status = "menu", background = "#000a" }

local function word(scene, name) return scene.words[name] or WORDS[name] end

function Scene:enter(rows, player, words)
  self.rows, self.player, self.words = rows, player, words
end

function Scene:ui()
  local own, waiting = assert(context.current), self.waiting
  if self.version ~= bindings.version then relabel(self) end
  if waiting and own.time > waiting.ends then stop_listening(self) end
  local size = own.widgets[1].style.size
  if self.size ~= size then
    self.size, self.cell = size, { width = size * 6.4, padding = { 2, size * 0.3 } }
    self.keys_title = { width = self.cell.width * 2 + own.widgets[1].style.gap }
  end
  ui.panel()
  ui.heading(word(self, "controls"))
  ui.list()
  ui.row()
  ui.label("", TITLE)
  ui.label(word(self, "keys"), self.keys_title)
  ui.label(word(self, "gamepad"), self.cell)
  ui.done()
  for _, row in ipairs(self.rows) do
    ui.row()
    ui.label(row.title, TITLE)
    for column = 1, COLUMNS do
      local is_waiting = waiting and waiting.row == row and waiting.column == column
      if ui.button(is_waiting and "…" or row[column], self.cell) then listen(self, row, column) end
    end
    ui.done()
  end
  ui.done()
  ui.label(waiting and word(self, "prompt") or "")
  ui.row()
  if ui.button(word(self, "reset")) then bindings.restore(self.player) end
  if ui.button(word(self, "back")) or ui.back() then director.pop() end
end

---Checks the options, and lists the actions that they ask for.
---@param options brasa.RebindOptions
---@return { action: string, binding: brasa.Binding, title: string }[]
function rebinding.rows(options)
  mistake.expect("options", "table", options)
  mistake.check_keys("option", options, OPTIONS)
  for name, value in pairs(options) do
    mistake.expect(("option '%s'"):format(name), OPTIONS[name], value)
  end
  local player, words, rows, seen = bindings.check_player(options.player), options.words or {}, {}, {}
  local function add_rows(wanted)
    for _, binding in ipairs(bindings.all()) do
      local action = binding.action
      local is_wanted = not wanted or action == wanted or action:sub(1, #wanted + 1) == wanted .. "."
      local own = bindings.find(action, math.max(player, 1))
      if is_wanted and own and not own.is_axis and not own.is_implied and not seen[action] then
        local title = words[action] or action:gsub("[._]", " "):gsub("^%l", string.upper)
        seen[action] = true
        table.insert(rows, { action = action, binding = own, title = title })
      end
    end
  end
  for _, action in ipairs(options.actions or {}) do
    if not bindings.is_declared(action) then bindings.unknown(action) end
    add_rows(action)
  end
  if not options.actions then add_rows() end
  return rows
end

---@param options brasa.RebindOptions
function rebinding.open(options)
  local rows = rebinding.rows(options)
  scenes.registry.by_name[NAME] = Scene
  director.push(NAME, rows, options.player or 0, options.words or {})
end

return rebinding
