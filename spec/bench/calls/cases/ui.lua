-- Each widget is timed with its share of the layout and the drawing, in a menu of up to 256.
local ui = not love and require("brasa").ui
local STYLE, THEME, LEVELS = { width = 200, fill = "#335" }, { accent = "#f80" }, { "Easy", "Normal", "Hard" }

local function nothing() end

local function prepare()
  local brasa = require("brasa")
  brasa.input.bind { move = brasa.input.directions() }
  return brasa.gfx.new_image(8, 8, function() return "#fff" end)
end

-- stylua: ignore
return require("family") {
  {
    brasa = prepare,
    moment = "ui",
    most = 256,
    { "ui.label", function() ui.label("Some words") end },
    { "ui.label (whose text changes)", function(_, i) ui.label(require("brasa").time.ticks() + i) end },
    { "ui.heading", function() ui.heading("Some words") end },
    { "ui.button", function() return ui.button("Play") end },
    { "ui.button (with a style)", function() return ui.button("Play", STYLE) end },
    { "ui.pause_buttons", function() ui.pause_buttons() end },
    { "ui.item", function() return ui.item("Sword", true) end },
    { "ui.button_at", function(_, i) return ui.button_at(i, 9, 40, 40, "A") end },
    { "ui.stick", function(_, i) ui.stick("move", i, 90, 30) end },
    { "ui.toggle", function() return ui.toggle("Shake", true) end },
    { "ui.slider", function() return ui.slider("Volume", 0.5) end },
    { "ui.choice", function() return ui.choice("Level", "Hard", LEVELS) end },
    { "ui.text_field", function() return ui.text_field("Name", "Ada") end },
    { "ui.progress", function() ui.progress(0.5) end },
    { "ui.image", function(image) ui.image(image) end },
    { "ui.canvas", function() ui.canvas(nothing, 9, 9) end },
    { "ui.space", function() ui.space() end },
    { "ui.row, ui.done", function() ui.row() ui.done() end },
    { "ui.column, ui.done", function() ui.column() ui.done() end },
    { "ui.panel, ui.done", function() ui.panel() ui.done() end },
    { "ui.list, ui.done", function() ui.list() ui.done() end },
    { "ui.anchor, ui.done", function() ui.anchor("top") ui.done() end },
    { "ui.at, ui.done", function(_, i) ui.at(i, 9) ui.done() end },
  },
  {
    moment = "ui",
    { "ui.back", function() return ui.back() end },
    { "ui.focus", function() ui.focus() end },
    { "ui.focused", function() return ui.focused() end },
    { "ui.hovered", function() return ui.hovered() end },
    { "ui.theme (the same again)", function() ui.theme(THEME) end },
  },
}
