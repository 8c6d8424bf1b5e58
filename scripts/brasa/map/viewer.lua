-- What `brasa view` does with a map.

local brasa = require("brasa")
local drawing = require("brasa.map.drawing")
local files = require("brasa.files")
local game = require("brasa.game")
local gfx = require("brasa.gfx")
local image = require("brasa.host.image")
local reading = require("brasa.map.reading")
local render = require("brasa.host.render")
local stages = require("brasa.scenes.stages")
local window = require("brasa.host.window")

---@class brasa.map.viewer
local viewer = {}

---@class brasa.MapView
---@field path string
---@field options brasa.MapOptions
---@field tiles_only? boolean
---@field region? { x: number, y: number, w: number, h: number }

local OBJECT_COLOR = "#a0e0ff"

---Whether a file is a map. The same endings serve for sprite sheets, so those files are looked into.
---@param path string
---@return boolean
function viewer.is_map(path)
  local ending = path:lower():match("%.(%w+)$")
  if ending == "tmx" or ending == "tmj" or ending == "ldtk" then return true end
  local readable, text = pcall(files.read, path)
  if not readable then return false end
  if not reading.is_json { path = path, text = text } then return text:sub(1, 1024):find("<map[%s>]") ~= nil end
  return (text:find('"tileheight"', 1, true) or text:find('"jsonVersion"', 1, true)) ~= nil
end

---Outlines the objects that have no picture.
---@param map brasa.Map
---@param pixel number The size of one of the screen's pixels.
local function draw_objects(map, pixel)
  gfx.layer("world_ui")
  gfx.color(OBJECT_COLOR)
  gfx.line_width(pixel)
  for _, object in ipairs(map.objects) do
    local points = object.points
    if object.visible and drawing.shows(map, object.layer) and not object.tile and not object.text then
      if not points or object.w + object.h == 0 then gfx.circle(object.x, object.y, pixel * 3) end
      for index = object.shape == "polyline" and 2 or 1, points and #points or 0 do
        local from, to = points[index - 1] or points[#points], points[index]
        gfx.line(from.x, from.y, to.x, to.y)
      end
    end
  end
end

---@param scene brasa.Scene
---@param view brasa.MapView
local function load(scene, view)
  scene:load_map(view.path, view.options)
  stages.of(scene).map.tiles_only = view.tiles_only
end

---Writes a rectangle of a map's pixels to a PNG file.
---@param view brasa.MapView
---@param real_path string
function viewer.screenshot(view, real_path)
  window.set_headless()
  game.start {
    folder = "/",
    seed = 1,
    main = function()
      brasa.scene("map", { enter = function(scene) load(scene, view) end })
    end,
  }
  local stage = assert(stages.top)
  local box = view.region or stage.map.map.bounds
  local w, h = math.max(math.ceil(box.w), 1), math.max(math.ceil(box.h), 1)
  render.begin("picture", not view.tiles_only and stage.scene.background or "#0000", w, h)
  drawing.draw(stage.map)
  if not view.tiles_only then draw_objects(stage.map.map, 1) end
  render.world(box.x + w / 2, box.y + h / 2, 1, 0, 0, 0, w, h, "#0000")
  render.screen()
  local bytes = render.read()
  image.write(real_path, w, h, bytes)
  game.stop()
end

return viewer
