-- Sheets for specs, whose pixels tell which frame is drawn.
local brasa, test = require("brasa"), require("brasa.test")

local sheets = {}

-- The colour of cell `number`, from 0.
function sheets.color(number) return ("#%02xff00"):format(number + 1) end

-- A PNG file with one row of plain 4x4 cells.
function sheets.strip(count, first)
  return test.png(count * 4, 4, function(x) return sheets.color(math.floor(x / 4) + (first or 0)) end)
end

-- The JSON that Aseprite writes for a strip whose frames last these milliseconds. `meta` is more JSON text.
function sheets.aseprite(durations, meta, as_array)
  local frames = {}
  for index, duration in ipairs(durations) do
    local name = ('"hero %d.aseprite"'):format(index - 1)
    local body = ('"frame": { "x": %d, "y": 0, "w": 4, "h": 4 }, "duration": %d }'):format(index * 4 - 4, duration)
    frames[index] = as_array and ('{ "filename": %s, %s'):format(name, body) or ("%s: { %s"):format(name, body)
  end
  local list = (as_array and "[\n%s\n]" or "{\n%s\n}"):format(table.concat(frames, ",\n"))
  return ('{ "frames": %s,\n"meta": { "image": "hero.png"%s } }\n'):format(list, meta and ", " .. meta or "")
end

-- Starts a 32x32 game that has hero.png, a strip of 12 cells, and spawns an entity of this definition in the middle.
-- The definition may be a function that returns it.
function sheets.start(definition, files)
  files = files or {}
  files["hero.png"] = files["hero.png"] or sheets.strip(12)
  local game = test.start(function()
    brasa.setup { width = 32, height = 32, background = "#000" }
    brasa.entity("hero", type(definition) == "function" and definition() or definition)
    brasa.scene("level", {})
  end, { files = files })
  return game, game:scene():spawn("hero", { x = 16, y = 16 })
end

-- The number of the cell that is drawn at a point, by default the middle, or -1 for none.
function sheets.shown(game, x, y) return (game:picture():rgba(x or 16, y or 16)) - 1 end

-- The cells that are drawn now and after each of the next steps of `ticks` ticks, `count` in all.
function sheets.film(game, count, ticks)
  local cells = { sheets.shown(game) }
  for index = 2, count do
    game:step(ticks or 6)
    cells[index] = sheets.shown(game)
  end
  return cells
end

return sheets
