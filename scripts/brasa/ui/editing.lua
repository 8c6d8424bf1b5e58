-- The text field that has the focus: its caret, its selection and the edits that reach it.

local host = require("brasa.host.input")
local utf8 = require("brasa.input.utf8")

---@class brasa.editing
local editing = {}

local DEFAULT_LIMIT = 256

---What a gamepad leafs through.
local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 .-_"

---Offsets count the bytes before a place in the text.
---@class brasa.Editor
---@field text string
---@field caret integer
---@field anchor integer The selection's other end.
---@field composition string An input method's unfinished text.
---@field shown string The text with the composition in it.
---@field caret_x number
---@field from_x number Where the selection or the composition starts.
---@field to_x number
---@field scroll number
---@field changed_at number
---@field font brasa.Font
---@field full_w number
---@field measured? brasa.FullStyle

---@param text string
---@return brasa.Editor
function editing.new(text)
  local editor = { text = text, shown = text, caret = #text, anchor = #text, composition = "", changed_at = 0 }
  editor.caret_x, editor.from_x, editor.to_x, editor.scroll = 0, 0, 0, 0
  return editor
end

local function selection(editor) return math.min(editor.caret, editor.anchor), math.max(editor.caret, editor.anchor) end

---Replaces the selection with as much of `typed` as fits.
local function insert(editor, typed, limit)
  local from, to = selection(editor)
  local before, after, size = editor.text:sub(1, from), editor.text:sub(to + 1), 0
  for _ = 1, math.min(limit - utf8.length(before) - utf8.length(after), #typed) do
    size = utf8.step(typed, size, 1)
  end
  editor.text, editor.caret, editor.anchor = before .. typed:sub(1, size) .. after, from + size, from + size
end

---The boundary one letter, with its accents, or one word away from the caret.
local function neighbour(editor, direction, by_word)
  local text, offset = editor.text, editor.caret
  if not by_word then return (editor.font:move_caret(text, offset, direction)) end
  local rest = direction > 0 and text:sub(offset + 1) or text:sub(1, offset):reverse()
  return offset + direction * #rest:match("^%s*%S*")
end

local function move(editor, offset, extends)
  editor.caret, editor.anchor = offset, extends and editor.anchor or offset
end

local function offset_at(editor, x) return (editor.font:offset_at(editor.text, x + editor.scroll, 0, nil, "left")) end

local function copy(editor)
  local from, to = selection(editor)
  if from < to then host.set_clipboard((editor.text:sub(from + 1, to):gsub("%z", ""))) end
end

local function erase(editor, direction, by_word)
  if editor.caret == editor.anchor then editor.caret = neighbour(editor, direction, by_word) end
  insert(editor, "", 0)
end

local function step(editor, direction, by_word, extends)
  local from, to = selection(editor)
  local collapses = from < to and not extends
  move(editor, collapses and (direction < 0 and from or to) or neighbour(editor, direction, by_word), extends)
end

---@type table<string, fun(editor: brasa.Editor, value: any, style: brasa.FullStyle)>
local EDITS = {
  type = function(editor, codes, style)
    for _, code in ipairs(codes) do
      utf8.add(code)
    end
    local typed = utf8.take()
    if typed ~= "" then insert(editor, typed, style.limit or DEFAULT_LIMIT) end
  end,
  compose = function(editor, text) editor.composition = text end,
  left = function(editor, keys) step(editor, -1, keys.by_word, keys.extends) end,
  right = function(editor, keys) step(editor, 1, keys.by_word, keys.extends) end,
  home = function(editor, keys) move(editor, 0, keys.extends) end,
  ["end"] = function(editor, keys) move(editor, #editor.text, keys.extends) end,
  backspace = function(editor, keys) erase(editor, -1, keys.by_word) end,
  delete = function(editor, keys) erase(editor, 1, keys.by_word) end,
  select_all = function(editor)
    editor.anchor, editor.caret = 0, #editor.text
  end,
  copy = copy,
  cut = function(editor)
    copy(editor)
    insert(editor, "", 0)
  end,
  point = function(editor, x) move(editor, offset_at(editor, x), false) end,
  drag = function(editor, x) move(editor, offset_at(editor, x), true) end,
  -- A gamepad changes the last letter with up and down, adds one with right and takes one off with left.
  spell = function(editor, direction, style)
    local limit, last = style.limit or DEFAULT_LIMIT, editor.text:sub(-1)
    move(editor, #editor.text)
    if direction == "left" then
      erase(editor, -1)
    elseif direction == "right" or last == "" then
      insert(editor, last:find("%a") and "a" or "A", limit)
    elseif direction ~= "start" then
      local place = ((LETTERS:find(last, 1, true) or 0) - 1 + (direction == "up" and 1 or -1)) % #LETTERS + 1
      erase(editor, -1)
      insert(editor, LETTERS:sub(place, place), limit)
    end
    editor.anchor = neighbour(editor, -1)
  end,
}

---@param editor brasa.Editor
---@param what string
---@param value any
---@param style brasa.FullStyle
function editing.apply(editor, what, value, style)
  editor.font = style.font
  EDITS[what](editor, value, style)
  editor.measured = nil
end

---Works out where the caret and the selection show, in a field of this width.
---@param editor brasa.Editor
---@param style brasa.FullStyle
---@param width number
---@param time number
function editing.measure(editor, style, width, time)
  if editor.measured ~= style then
    local font, text, from, to = style.font, editor.text, selection(editor)
    local caret = editor.caret
    if editor.composition ~= "" then
      text = text:sub(1, from) .. editor.composition .. text:sub(to + 1)
      to, caret = from + #editor.composition, from + #editor.composition
    end
    editor.shown, editor.measured, editor.changed_at, editor.full_w = text, style, time, font:measure(text)
    editor.from_x, editor.to_x = font:caret(text, from, nil, "left"), font:caret(text, to, nil, "left")
    editor.caret_x = caret == from and editor.from_x or editor.to_x
  end
  local scroll = math.max(math.min(editor.scroll, editor.caret_x, editor.full_w - width), editor.caret_x - width)
  editor.scroll = math.max(scroll, 0)
end

return editing
