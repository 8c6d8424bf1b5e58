-- The sprite viewer: a tool over a running game, or all of `brasa view` for a sheet or an image.

local Preview = require("brasa.sprites.viewer.preview")
local assets = require("brasa.assets")
local brasa = require("brasa")
local catalogue = require("brasa.sprites.viewer.catalogue")
local input = require("brasa.input.tools")
local library = require("brasa.sprites.library")
local surfaces = require("brasa.ui.tools")
local ui = require("brasa.ui")

---@class brasa.sprites.viewer
local viewer = {}

local PAGE_SIZE, LIST_WIDTH = 200, 300

---The square in which a sprite can turn without losing its corners, and the height of what lies above and below it.
local ROOMY_SIDE, CONTROLS_HEIGHT = 2 * math.ceil(Preview.SIZE / math.sqrt(2)), 220

---A running game may load more sprites at any time.
local SECONDS_BETWEEN_LISTINGS = 1

local FILTER = { id = "Filter", placeholder = "Filter" }
local GROUP, GROW = { color = "#8f9bb0" }, { grow = true }

---What is kept from one opening to the next.
---@class brasa.ViewerState
---@field surface brasa.Surface
---@field is_open boolean
---@field folder? string Set when it is alone: that of its file, which is left out of names.
---@field entries brasa.CatalogueEntry[]
---@field matches brasa.CatalogueEntry[]
---@field filter string
---@field page integer From 0.
---@field degrees number
---@field preview? brasa.Preview
---@field version? integer The library's, when the entries were listed.
---@field asset_count? integer
---@field age number Seconds since it looked for new sprites.

---@type brasa.ViewerState?
local state

---@return brasa.ViewerState
local function get_state()
  state = state
    or {
      surface = surfaces.new(),
      is_open = false,
      entries = {},
      matches = {},
      filter = "",
      page = 0,
      degrees = 0,
      age = 0,
    }
  return state
end

---@param self brasa.ViewerState
local function apply_filter(self)
  self.matches = catalogue.filter(self.entries, self.filter)
  if self.page * PAGE_SIZE >= #self.matches then self.page = 0 end
end

local function count_assets() return #assets.list("image") + #assets.list("sheet") end

---Lists the sprites again, and keeps the chosen one if it is still there.
---@param self brasa.ViewerState
local function list(self)
  local preview, kept = self.preview, nil
  self.entries, self.version, self.asset_count = catalogue.list(self.folder), library.version, count_assets()
  for _, entry in ipairs(self.entries) do
    if preview and entry.key == preview.entry.key then kept = entry end
  end
  if preview and kept then
    preview:follow(kept)
  else
    self.preview = self.entries[1] and Preview.new(self.entries[1])
  end
  apply_filter(self)
end

---@param self brasa.ViewerState
local function close(self)
  if self.folder then return brasa.quit() end
  self.is_open = false
  self.surface:blur()
end

---@param self brasa.ViewerState
---@param height number
local function entry_list(self, height)
  local filter = ui.text_field("", self.filter, FILTER)
  if filter ~= self.filter then
    self.filter, self.page = filter, 0
    apply_filter(self)
  end
  local matches, first, heading = self.matches, self.page * PAGE_SIZE + 1, nil
  local last = math.min(first + PAGE_SIZE - 1, #matches)
  ui.list { id = ("entries %d %s"):format(self.page, filter), height = height, gap = 0 }
  for index = first, last do
    local entry = matches[index]
    if entry.heading ~= heading then ui.label(entry.heading, GROUP) end
    heading = entry.heading
    if ui.item(entry.label, self.preview and self.preview.entry == entry) then self.preview = Preview.new(entry) end
  end
  if not matches[1] then ui.label(self.entries[1] and "Nothing matches" or "No sprite is loaded", GROUP) end
  ui.done()
  if #matches <= PAGE_SIZE then return end
  ui.row()
  if ui.button("Previous", { enabled = first > 1 }) then self.page = math.max(self.page - 1, 0) end
  ui.label(("%d to %d of %d"):format(first, last, #matches), { grow = true, align = "center" })
  if ui.button("Next", { enabled = last < #matches }) and last < #matches then self.page = self.page + 1 end
  ui.done()
end

---@param preview brasa.Preview
---@param animation brasa.Animation
local function animation_controls(preview, animation)
  local count = #animation.frames
  local frame, moved = ui.slider("Frame", preview.frame, 1, math.max(count, 2), 1, { enabled = count > 1 })
  if moved then preview:seek(math.min(frame, count)) end
  preview.speed = ui.slider("Speed (fps)", preview.speed, 1, math.max(30, math.ceil(animation.speed)), 1)
  ui.row()
  if ui.button(preview.playing and "Pause" or "Play", { id = "Play" }) then preview:toggle() end
  preview.loop = ui.toggle("Loop", preview.loop)
  ui.done()
end

local function draw_preview(side)
  if state and state.preview then state.preview:draw(side, math.rad(state.degrees)) end
end

---@param self brasa.ViewerState
local function widgets(self)
  local side, preview =
    math.max(Preview.SIZE, math.min(ROOMY_SIDE, self.surface.height - CONTROLS_HEIGHT)), self.preview
  ui.panel()
  ui.row()
  ui.heading("Sprite viewer", GROW)
  if ui.button("Close") then close(self) end
  ui.done()
  ui.row { gap = 12 }
  ui.column { width = LIST_WIDTH }
  entry_list(self, side + (#self.matches > PAGE_SIZE and 78 or 104))
  ui.done()
  ui.column { width = side }
  if preview then
    ui.label(preview:caption())
    ui.canvas(draw_preview, side, side, { id = "Preview" })
    self.degrees = ui.slider("Rotation (°)", self.degrees, 0, 360, 1)
    if preview.animation then animation_controls(preview, preview.animation) end
  end
end

---Opens it, or closes it.
function viewer.toggle()
  local self = get_state()
  if self.is_open then return close(self) end
  self.is_open, self.version = true, nil
end

---Runs one frame of it, if it is open.
---@param dt number
function viewer.update(dt)
  local self = state
  if not self or not self.is_open then return end
  input.capture("all")
  self.age = self.age + dt
  if self.age >= SECONDS_BETWEEN_LISTINGS then
    self.age, self.version = 0, self.asset_count == count_assets() and self.version or nil
  end
  if self.version ~= library.version or (self.preview and self.preview:is_released()) then list(self) end
  if self.preview then self.preview:advance(dt) end
  self.surface:show(widgets, self)
  local clicked_outside = input.pressed("mouse:left") and not self.surface:has_pointer() and not self.folder
  if clicked_outside or input.pressed("escape") then close(self) end
end

---Forgets everything, when a game ends.
function viewer.reset() state = nil end

---As a game's main file: shows one sheet or image, and quits when the viewer is closed.
---@param path string
function viewer.open_file(path)
  brasa.setup { title = path:match("[^/]*$"), width = 800, height = 600, background = "#101216" }
  brasa.scene("view", {
    enter = function()
      library.sheet(path:find(".", 1, true) and path or library.picture(path))
      local self = get_state()
      self.is_open, self.folder = true, path:match("^.*/") or ""
    end,
  })
end

return viewer
