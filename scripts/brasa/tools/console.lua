-- The console: Lua that is typed here runs in the game.

local evaluator = require("brasa.tools.evaluator")
local input = require("brasa.input.tools")
local palette = require("brasa.tools.palette")
local ui = require("brasa.ui")
local values = require("brasa.tools.values")

local KEPT_LINES = 200
local FIELD = { id = "console", font = "mono", limit = 4000, placeholder = "Lua. Tab completes, Up recalls, F1 closes" }

local surface = require("brasa.ui.tools").new()
local lines, history, recalled, typed = {}, {}, 1, ""

local function say(text, style)
  table.insert(lines, { text = text:sub(1, 2000), style = style })
  if #lines > KEPT_LINES then table.remove(lines, 1) end
end

local function say_all(show, count, list)
  local parts = {}
  for index = 1, count do
    parts[index] = show(list[index], 400)
  end
  say(table.concat(parts, "  "), palette.code)
end

function evaluator.names.print(...) say_all(tostring, select("#", ...), { ... }) end

local function submit()
  if history[#history] ~= typed then table.insert(history, typed) end
  say("> " .. typed, palette.faint_code)
  local ok, results = evaluator.run(typed)
  if not ok then say(results, palette.bad_code) end
  if ok and results.n > 0 then say_all(values.show, results.n, results) end
  recalled, typed = #history + 1, ""
end

local function edit()
  local step = (input.repeated("down") and 1 or 0) - (input.repeated("up") and 1 or 0)
  if step ~= 0 then
    recalled = math.min(math.max(recalled + step, 1), #history + 1)
    typed = history[recalled] or ""
  end
  if input.pressed("tab") then
    local completed, candidates = evaluator.complete(typed)
    if completed == typed and #candidates > 1 then say(table.concat(candidates, "  "), palette.faint_code) end
    typed = completed
  end
end

local function widgets()
  ui.anchor("bottom", { margin = 0 })
  ui.panel { width = surface.width, radius = 0 }
  ui.list { id = "lines", height = math.floor(surface.height * 0.3), follow = true, gap = 1 }
  for _, line in ipairs(lines) do
    ui.label(line.text, line.style)
  end
  ui.done()
  local submitted
  typed, submitted = ui.text_field("", typed, FIELD)
  if not ui.focused() then ui.focus() end
  if submitted and typed:find("%S") then submit() end
  edit()
end

---@type brasa.Tool
return { show = function() surface:show(widgets) end }
