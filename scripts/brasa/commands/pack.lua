-- brasa pack

local command_line = require("brasa.command_line")
local files = require("brasa.files")
local output = require("brasa.host.output")

local COMPRESSED_ALREADY = { png = true, jpg = true, jpeg = true, ogg = true, mp3 = true, flac = true }

local function read(real_path)
  local file, problem = io.open(real_path, "rb")
  if not file then error(problem, 0) end
  local bytes = file:read("*a")
  file:close()
  return bytes
end

local function write_executable(path, shipped)
  local marked = output.mark():gsub("0$", "1")
  output.create(path, (read(output.binary()):gsub(output.mark(), marked, 1)), true)
  output.open_archive(path)
  for _, name in ipairs(shipped) do
    output.add_to_archive(name, files.read(name), not COMPRESSED_ALREADY[name:lower():match("%.(%w+)$") or ""])
  end
  output.close_archive()
end

local function write_folder(folder, shipped)
  local linux = require("brasa.pack.linux")
  local libraries = linux.libraries()
  write_executable(folder .. "/game", shipped)
  output.create(folder .. "/play", linux.LAUNCHER, true)
  for _, library in ipairs(libraries) do
    output.create(folder .. "/lib/" .. library:match("[^/]*$"), read(library))
  end
  local licences = linux.licences(libraries)
  for package, path in pairs(licences) do
    if output.exists(path) then output.create(("%s/licences/%s.txt"):format(folder, package), read(path)) end
  end
  if not next(licences) then io.stderr:write("brasa: add the licences of the libraries in lib/ yourself\n") end
end

---@param game string
---@param path string
---@param as_folder? boolean
---@return integer files
local function pack(game, path, as_folder)
  require("brasa.game").check { folder = game, seed = 0 }
  if not files.root() then error(game .. ": only a folder can be packed", 0) end
  if output.exists(path) and (as_folder or not require("brasa.host.files").is_archive(path)) then
    error(path .. (as_folder and " exists" or " exists, and is not an earlier pack"), 0)
  end
  -- It gets its name only when it is whole.
  local shipped, unfinished = require("brasa.pack.contents").list(), ("%s.%d.tmp"):format(path, os.time())
  local ok, problem = pcall(as_folder and write_folder or write_executable, unfinished, shipped)
  if ok then
    ok, problem = os.rename(unfinished, path)
  end
  if not ok then
    pcall(output.close_archive)
    pcall(output.remove, unfinished)
    error(("%s cannot be written: %s"):format(path, problem), 0)
  end
  return #shipped
end

---@type brasa.Command
return {
  usage = "GAME -o FILE [--folder]",
  summary = "Makes one executable that holds the game, with the developer's tools off.",
  options = {
    { name = "output", short = "o", value = "FILE", help = "What to make" },
    { name = "folder", help = "Make a folder that also holds the shared libraries; players run its `play`" },
  },
  start = function(arguments)
    if #arguments ~= 1 or not arguments.output then return command_line.refuse("usage: brasa pack GAME -o FILE") end
    local path = arguments.output:gsub("(.)/+$", "%1")
    io.write(("Packed %d files into %s.\n"):format(pack(arguments[1], path, arguments.folder), path))
    return 0
  end,
}
