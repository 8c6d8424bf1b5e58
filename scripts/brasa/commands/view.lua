-- brasa view

local command_line = require("brasa.command_line")
local core = require("brasa.host.core")
local failures = require("brasa.failures")
local host_files = require("brasa.host.files")
local runner = require("brasa.runner")

local function region(text)
  local x, y, w, h = text:match("^(%-?%d+),(%-?%d+),(%d+),(%d+)$")
  local box = x and { x = tonumber(x), y = tonumber(y), w = tonumber(w), h = tonumber(h) }
  if box and box.w > 0 and box.h > 0 and math.max(box.w, box.h) < 2 ^ 31 then return box end
  return nil, "four whole numbers, X,Y,W,H, with a size above 0"
end

---A file's path from the root, which becomes the game's folder so that references may lead anywhere.
---@param path string
---@return string?
local function from_root(path)
  local folder, name = path:match("^(.*/)(.*)$")
  if not pcall(host_files.mount, folder or ".") then return nil end
  return ((host_files.root() .. "/" .. (name or path)):gsub("^/+", ""))
end

---@type brasa.Command
return {
  usage = "FILE [OPTIONS]",
  summary = "Shows a map, a sprite sheet or an image, and reloads it when it is saved.",
  options = {
    { name = "level", value = "NAME", help = "The level of an LDtk project, by name or number; the first by default" },
    { name = "world", value = "NAME", help = "The world that holds it" },
    { name = "screenshot", value = "FILE.png", help = "No window: write the map's pixels at scale 1" },
    { name = "region", value = "X,Y,W,H", convert = region, help = "The part to write; all of the map by default" },
    { name = "tiles-only", help = "Leave out objects, the background colour, parallax and animation" },
  },
  start = function(arguments)
    if #arguments ~= 1 then return command_line.refuse("name one file to view") end
    local path = from_root(arguments[1])
    if not path or not host_files.resolve(arguments[1]:match("[^/]*$")) then
      io.stderr:write(path and arguments[1]:match("^.*/") or "", core.error(), "\n")
      return 1
    end
    local viewer = require("brasa.map.viewer")
    local view = { path = path, tiles_only = arguments["tiles-only"], region = arguments.region }
    view.options = { level = tonumber(arguments.level or "") or arguments.level, world = arguments.world }
    local is_map = viewer.is_map(arguments[1]:match("[^/]*$"))
    if is_map and arguments.screenshot then
      local failure = failures.attempt(function() viewer.screenshot(view, arguments.screenshot) end)
      if failure then failures.report(failure) end
      return failure and 1 or 0
    end
    local function main()
      if is_map then return viewer.open(view) end
      require("brasa.sprites.viewer").open_file(path)
    end
    local once = arguments.screenshot and { headless = true, frames = 1, screenshot = arguments.screenshot }
    return runner.start({ folder = "/", seed = 1, main = main }, once or {})
  end,
  frame = function() return (runner.frame()) end,
}
