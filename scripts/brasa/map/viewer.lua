-- What `brasa view` does with a map.

local brasa = require("brasa")
local drawing = require("brasa.map.drawing")
local files = require("brasa.files")
local game = require("brasa.game")
local gfx = require("brasa.gfx")
local image = require("brasa.host.image")
local input = require("brasa.input")
local merge = require("brasa.map.merge")
local reading = require("brasa.map.reading")
local render = require("brasa.host.render")
local stages = require("brasa.scenes.stages")
local ui = require("brasa.ui")
local window = require("brasa.host.window")

---@class brasa.map.viewer
local viewer = {}

---@class brasa.MapView
---@field path string
---@field options brasa.MapOptions
---@field tiles_only? boolean
---@field region? { x: number, y: number, w: number, h: number }

local OBJECT_COLOR, PANEL_WIDTH, PAN_SPEED, ZOOM_STEP = "#a0e0ff", 230, 700, 2 ^ 0.25
local HELP = "Drag: pan   Wheel: zoom   0: fit\n1-9: layers   Tab: this list"

---Whether a file is a map. The same endings serve for sprite sheets, so those files are looked into.
---@param path string
---@return boolean
function viewer.is_map(path)
  local ending = path:lower():match("%.(%w+)$")
  if ending == "tmx" or ending == "tmj" or ending == "ldtk" or ending == "world" then return true end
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
    local points = object.points or {}
    if object.visible and drawing.shows(map, object.layer) and not object.tile and not object.text then
      if not points[1] or object.w + object.h == 0 then gfx.circle(object.x, object.y, pixel * 3) end
      for index = object.shape == "polyline" and 2 or 1, #points do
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
  stage.scene.camera:teleport(box.x + w / 2, box.y + h / 2)
  render.lock(false)
  render.begin("picture", not view.tiles_only and stage.scene.background or "#0000", w, h)
  drawing.draw(stage.map)
  if not view.tiles_only then draw_objects(stage.map.map, 1) end
  render.world(box.x + w / 2, box.y + h / 2, 1, 0, 0, 0, w, h, "#0000")
  render.screen()
  local bytes = render.read()
  image.write(real_path, w, h, bytes)
  game.stop()
end

---Shows all of the map, beside the list.
---@param scene brasa.Scene
local function fit(scene)
  local bounds, width, height = scene.map.bounds, window.size()
  local taken = scene.listing and PANEL_WIDTH or 0
  local zoom = math.min(math.max(width - taken, 1) / (bounds.w + 1), height / (bounds.h + 1)) * 0.95
  scene.camera.zoom = zoom >= 1 and math.floor(zoom) or zoom
  scene.camera:teleport(bounds.x + bounds.w / 2 - taken / 2 / scene.camera.zoom, bounds.y + bounds.h / 2)
end

---@param scene brasa.Scene
---@param dt number
local function steer(scene, dt)
  local camera, x, y = scene.camera, input.pointer()
  local across, down = input.axis("pan")
  across, down = across * PAN_SPEED * dt, down * PAN_SPEED * dt
  if input.pressed("grab") then scene.grip = { x = x, y = y } end
  if scene.grip and input.held("grab") then
    across, down, scene.grip.x, scene.grip.y = across + scene.grip.x - x, down + scene.grip.y - y, x, y
  else
    scene.grip = nil
  end
  camera.x, camera.y = camera.x + across / camera.zoom, camera.y + down / camera.zoom

  local keys = (input.pressed("closer") and 2 or 0) - (input.pressed("farther") and 2 or 0)
  local steps = keys - select(2, input.wheel())
  if keys ~= 0 then
    x, y = camera:to_screen(camera.x, camera.y)
  end
  if steps ~= 0 then camera:zoom_at(math.min(math.max(camera.zoom * ZOOM_STEP ^ steps, 1e-9), 256), x, y) end
  if input.pressed("0") then fit(scene) end
end

---@param scene brasa.Scene
---@param view brasa.MapView
local function turn_page(scene, view)
  local levels, step =
    scene.map.levels or {}, (input.pressed("pagedown") and 1 or 0) - (input.pressed("pageup") and 1 or 0)
  for index, level in ipairs(step ~= 0 and levels or {}) do
    if level == scene.map.level then
      view.options = { level = levels[(index - 1 + step) % #levels + 1].id }
      load(scene, view)
      return fit(scene)
    end
  end
end

---@param scene brasa.Scene
---@param view brasa.MapView
local function list(scene, view)
  if not scene.listing then return end
  local map = scene.map --[[@as brasa.Map]]
  ui.anchor("top_left", { margin = 4, focusable = false })
  ui.panel { width = PANEL_WIDTH - 8 }
  ui.heading(map.level and map.level.name or view.path:match("[^/]*$"))
  local column, row = map:to_cell(scene.camera:to_world(input.pointer()))
  local tile = map:get(column, row)
  ui.label(("%.3g%%   Cell %d, %d   Tile %s"):format(scene.camera.zoom * 100, column, row, tile or "none"))
  scene.show_bodies = ui.toggle("Collision (C)", scene.show_bodies)
  scene.outlining = ui.toggle("Objects (O)", scene.outlining)
  ui.label(HELP .. (map.levels and "\nPage Up, Page Down: levels" or ""))
  ui.list()
  for index = #map.layers, 1, -1 do
    local layer = map.layers[index]
    layer.visible = ui.toggle(("%d  %s"):format(index, layer.name), layer.visible, { id = index })
  end
end

---Defines the game that shows a map in a window.
---@param view brasa.MapView
function viewer.open(view)
  brasa.setup {
    title = view.path:match("[^/]*$"),
    width = 1120,
    height = 700,
    scaling = "expand",
    background = "#30343c",
  }
  ui.theme(merge(require("brasa.ui.tools").THEME, { size = 13 }))
  input.bind {
    pan = { left = { "a", "left" }, right = { "d", "right" }, up = { "w", "up" }, down = { "s", "down" } },
    grab = { "mouse:left", "mouse:middle" },
    closer = { "=", "shift+=" },
    farther = "-",
  }
  local View = brasa.scene("map", { listing = true, outlining = not view.tiles_only, show_bodies = false })

  function View:enter()
    load(self, view)
    fit(self)
  end

  function View:ui() list(self, view) end

  function View:update(dt)
    steer(self, dt)
    turn_page(self, view)
    for key, field in pairs { c = "show_bodies", o = "outlining", tab = "listing" } do
      if input.pressed(key) then self[field] = not self[field] end
    end
    for index, layer in ipairs(self.map.layers) do
      if index <= 9 and input.pressed(tostring(index)) then layer.visible = not layer.visible end
    end
    if input.pressed("escape") then brasa.quit() end
  end

  function View:draw()
    if self.outlining then draw_objects(self.map, 1 / self.camera.zoom) end
  end
end

return viewer
