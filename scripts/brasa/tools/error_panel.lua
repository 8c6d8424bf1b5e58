-- Shows the error that has frozen the game: its message, and for each of the game's calls the source and the locals.

local input = require("brasa.input.tools")
local modules = require("brasa.modules")
local files = require("brasa.files")
local palette = require("brasa.tools.palette")
local supervisor = require("brasa.supervisor")
local ui = require("brasa.ui")
local values = require("brasa.tools.values")

local LINES_AROUND, MARGIN, WIDEST = 3, 16, 960

local surface = require("brasa.ui.tools").new()

---@type brasa.Failure?, { text: string, style: brasa.WidgetStyle }[]
local shown, rows = nil, {}

local function add(text, style) table.insert(rows, { text = text, style = style }) end

---The text that was running, which may differ from what is on disk.
local function source_of(path)
  if modules.by_path[path] then return modules.by_path[path].source end
  local readable, source = pcall(files.read, path)
  return readable and source or ""
end

local function add_source(path, marked, around)
  for number, line in ipairs(modules.lines(source_of(path))) do
    if math.abs(number - marked) <= around then
      local text = ("%s %4d  %s"):format(number == marked and ">" or " ", number, line:gsub("\t", "  "):sub(1, 200))
      add(text, number == marked and palette.marked_code or palette.faint_code)
    end
  end
end

---@param failure brasa.Failure
local function describe(failure)
  shown, rows = failure, {}
  local path, line = failure.message:match("^.*:%d+: ([^%s:]+):(%d+): ")
  if not path then
    path, line = failure.message:match("^(.-):(%d+): ")
  end
  local first = failure.calls[1] or {}
  -- The calls of a coroutine, or of a file that did not compile, are not on the stack.
  if path and (path ~= first.path or tonumber(line) ~= first.line) then
    add_source(path, tonumber(line), LINES_AROUND)
  end
  for index, call in ipairs(failure.calls) do
    add(("%s:%d, in %s"):format(call.path, call.line, call.name), palette.title)
    add_source(call.path, call.line, index == 1 and LINES_AROUND or 0)
    for _, variable in ipairs(call.locals) do
      add(("        %s = %s"):format(variable.name, values.show(variable.value)), palette.code)
    end
  end
end

---@param failure brasa.Failure
local function widgets(failure)
  ui.anchor("top", { margin = MARGIN })
  ui.panel { width = math.min(surface.width - 2 * MARGIN, WIDEST), padding = 14, border = "#e0564a" }
  ui.label(failure.message:sub(1, 1000), { font = "bold", size = 15, color = "#ff8f85" })
  ui.label(
    "Save a fix to go on from here.  F7 tries again, F5 restarts the scene, F6 the game; F1 is the console.",
    palette.faint
  )
  ui.list { id = "calls", gap = 1 }
  for _, row in ipairs(rows) do
    if row.style == palette.title then ui.space(6) end
    ui.label(row.text, row.style)
  end
end

---@type brasa.Tool
return {
  show = function()
    local failure = assert(supervisor.failure)
    if failure ~= shown then describe(failure) end
    input.capture("all")
    surface:show(widgets, failure)
  end,
}
