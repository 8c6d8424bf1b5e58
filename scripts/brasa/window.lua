-- The module brasa.window.

local host = require("brasa.host.window")
local preferences = require("brasa.preferences")

---The window, and the part of the game that it shows.
---@class brasa.window
local window = {}

---The visible width and height in game pixels. They are the game's own unless its `scaling` is "expand".
---@return number width
---@return number height
function window.size()
  local width, height = host.size()
  return width, height
end

---Fills the screen, or goes back to a window. The choice is kept for the next start.
---@param fullscreen boolean
function window.set_fullscreen(fullscreen)
  host.set_fullscreen(fullscreen)
  preferences.set("fullscreen", fullscreen)
end

---Whether the game fills the screen.
---@return boolean
function window.is_fullscreen() return (host.is_fullscreen()) end

---Resizes the window. The game's own resolution stays.
---@param width integer
---@param height integer
function window.resize(width, height) host.resize(width, height) end

---Sets the window's title.
---@param title string
function window.set_title(title) host.set_title(title) end

return window
