-- The ready-made scene with the options that every game has, and the buttons of a pause menu that lead to it.

local audio = require("brasa.audio")
local director = require("brasa.scenes.director")
local game = require("brasa.game")
local mistake = require("brasa.mistake")
local rebinding = require("brasa.ui.rebinding")
local scenes = require("brasa.scenes")
local stages = require("brasa.scenes.stages")
local ui = require("brasa.ui")
local window = require("brasa.window")

---@class brasa.options_scene
local options = {}

local NONE, NAME, BUSES = {}, "brasa:options", { "master", "music", "effects" }
local WORDS = {
  options = "Options",
  master = "Volume",
  music = "Music",
  effects = "Effects",
  fullscreen = "Fullscreen",
  controls = "Controls",
  back = "Back",
}

local Scene = { status = "menu", background = "#000a" }

function Scene:enter(given, has_controls)
  self.given, self.has_controls, self.words = given, has_controls, {}
  for name, word in pairs(WORDS) do
    self.words[name] = given.words and given.words[name] or word
  end
end

function Scene:ui()
  local words = self.words
  ui.panel()
  ui.heading(words.options)
  for index = 1, #BUSES do
    local volume, changed = ui.slider(words[BUSES[index]], audio.volume(BUSES[index]))
    if changed then audio.set_volume(BUSES[index], volume) end
  end
  local fullscreen, changed = ui.toggle(words.fullscreen, window.is_fullscreen())
  if changed then window.set_fullscreen(fullscreen) end
  ui.row()
  if self.has_controls and ui.button(words.controls) then rebinding.open(self.given) end
  if ui.button(words.back) or ui.back() then director.pop() end
end

---@param given brasa.RebindOptions
function options.open(given)
  local has_controls = rebinding.rows(given)[1] ~= nil
  scenes.registry.by_name[NAME] = Scene
  director.push(NAME, given, has_controls)
end

---@class brasa.Stage
---@field has_checked_pause_buttons? boolean

local function carries_on()
  for index = 1, #stages.stack do
    if stages.stack[index].scene.carry_on then return true end
  end
  return false
end

---@param given? brasa.RebindOptions
function options.pause_buttons(given)
  given = given or NONE
  mistake.expect("options", "table", given)
  local stage = assert(stages.top)
  if not stage.has_checked_pause_buttons then rebinding.rows(given) end -- now, and not at the first click on Options
  stage.has_checked_pause_buttons = true
  local words = given.words or NONE
  mistake.expect("option 'words'", "table", words)
  if ui.button(words.resume or "Resume") or ui.back() then director.pop() end
  if ui.button(words.options or WORDS.options) then options.open(given) end
  if ui.button(words.quit or carries_on() and "Save and quit" or "Quit") then game.quit() end
end

return options
