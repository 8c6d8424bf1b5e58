-- The inspector: a click picks an entity, and its fields can be watched and edited while the game runs.

local entities = require("brasa.entities")
local evaluator = require("brasa.tools.evaluator")
local gfx = require("brasa.gfx")
local input = require("brasa.input.tools")
local palette = require("brasa.tools.palette")
local picking = require("brasa.tools.picking")
local ui = require("brasa.ui")
local values = require("brasa.tools.values")

local PANEL_WIDTH, NAME_WIDTH = 320, 100

local surface = require("brasa.ui.tools").new()

---The field that is being edited keeps its text, and is not overwritten by the running game.
---@type brasa.Entity?, any, string, string?
local chosen, edited_key, draft, problem = nil, nil, "", nil

local function choose(entity)
  chosen, evaluator.names.it, edited_key, problem = entity, entity, nil, nil
  surface:blur()
end

local function write(entity, key, value) entity[key] = value end

local function assign(key)
  local ok, results = evaluator.run(draft)
  if ok then
    ok, results = pcall(write, chosen, key, results[1])
  end
  problem = not ok and results or nil
  if ok then choose(chosen) end
end

local function field_row(entity, key)
  -- Reading a table through the entity would give it a copy of its definition's.
  local shared = rawget(entity, key) == nil and getmetatable(entity).definition[key]
  local value = type(shared) == "table" and shared or entity[key]
  if value == nil or type(value) == "function" then return end
  ui.row()
  ui.label(tostring(key), { width = NAME_WIDTH })
  local style = { id = tostring(key), font = "mono", grow = true, limit = 1000 }
  local text, submitted = ui.text_field("", key == edited_key and draft or values.show(value, 200), style)
  if ui.focused() then
    edited_key, draft = key, text
    if submitted then assign(key) end
  elseif key == edited_key then
    edited_key = nil
  end
  ui.done()
end

local function widgets()
  ui.anchor("top_right", { margin = 8 })
  ui.panel { width = math.min(PANEL_WIDTH, surface.width - 16), gap = 2 }
  if not chosen then return ui.label("Click an entity to inspect it.") end
  ui.label(chosen.kind .. (entities.is_alive(chosen) and "" or " (dead)"), palette.title)
  ui.label(problem or "Enter sets a field. The console calls it `it`.", problem and palette.bad_code or palette.faint)
  ui.list { id = "fields", gap = 2 }
  for _, key in ipairs(values.keys(chosen)) do
    if key ~= "kind" and key ~= "scene" then field_row(chosen, key) end
  end
end

---@type brasa.Tool
return {
  close = function() choose(nil) end,
  show = function()
    if chosen and entities.is_alive(chosen) then
      gfx.color("#ffd479")
      gfx.line_width(2 * surface.scale)
      gfx.rect_outline(picking.box(chosen))
    end
    surface:show(widgets)
    input.capture("pointer")
    if input.pressed("escape") then choose(chosen) end
    if input.pressed("mouse:left") and not surface:has_pointer() then choose(picking.at(input.pointer())) end
  end,
}
