-- The colours of each hour of the day.

local color = require("brasa.color")

---The places of a row's colours. The sky's four run from its top down to the horizon.
---@class brasa.sky.hours
local hours = { SKY = 1, SKY_COUNT = 4, AMBIENT = 5, SUN = 6, CLOUD = 7 }

local NIGHT = { "#04060f", "#080d20", "#0e1733", "#18254a", "#3c4878", "#000000", "#1c2542" }
local DAY = { "#2f6fd0", "#4b90e2", "#7db7ee", "#c4e4f8", "#ffffff", "#fff2c8", "#ffffff" }

local ROWS = {
  { 0, NIGHT },
  { 4.5, NIGHT },
  { 5.5, { "#0f1638", "#232a5c", "#57477e", "#c87a74", "#686494", "#c8503c", "#6c5480" } },
  { 6.5, { "#34549c", "#7482bc", "#e0a8a4", "#ffd092", "#e0b8a8", "#ffb060", "#ffd0b8" } },
  { 9, DAY },
  { 15.5, DAY },
  { 17, { "#3560b0", "#6488c8", "#c8b0b4", "#ffd498", "#ffe4c4", "#ffd080", "#ffe8d0" } },
  { 18, { "#232a66", "#5c4488", "#cc607c", "#ffa050", "#c4949c", "#ff8434", "#f09484" } },
  { 19, { "#0e1238", "#241f56", "#54336c", "#b45464", "#6c6094", "#a03828", "#54386c" } },
  { 20.5, NIGHT },
  { 24, NIGHT },
}

---One of the colours of an hour from 0 to 24.
---@param hour number
---@param place integer
---@return number r, number g, number b
function hours.color(hour, place)
  local index = 2
  while index < #ROWS and ROWS[index][1] < hour do
    index = index + 1
  end
  local from, to = ROWS[index - 1], ROWS[index]
  local share = (hour - from[1]) / (to[1] - from[1])
  local r, g, b = color.parts(from[2][place], "colour")
  local next_r, next_g, next_b = color.parts(to[2][place], "colour")
  return r + (next_r - r) * share, g + (next_g - g) * share, b + (next_b - b) * share
end

---Where the sun is: across the view from -0.5 to 0.5, and down from its top to 1 at the horizon. It is up from a little
---before 6 until a little after 18.
---@param hour number
---@return number x, number y
function hours.sun(hour)
  local angle = (hour - 12) / 12 * math.pi
  return math.sin(angle) * 0.36, 0.86 - math.cos(angle) * 0.7
end

return hours
