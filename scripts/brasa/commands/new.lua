-- brasa new

local command_line = require("brasa.command_line")
local embedded = require("brasa.embedded")
local host = require("brasa.host.embedded")
local output = require("brasa.host.output")

---The template's files, named for the game, and the engine's annotated sources for the editor.
---@param name string
---@return { path: string, contents: string }[]
local function files_for(name)
  local id = name:lower():gsub("[^%w\128-\255]+", "-"):gsub("^%-", ""):gsub("%-$", "")
  local words =
    { ['"Template"'] = ("%q"):format(name), ['"template"'] = ("%q"):format(id ~= "" and #id <= 64 and id or "game") }
  local list = {}
  for _, path in ipairs(embedded.files("template/")) do
    local contents = assert(host.read(path))
    table.insert(
      list,
      { path = path:match("/(.*)"), contents = path:find("main%.lua$") and contents:gsub('"%a+"', words) or contents }
    )
  end
  for _, path in ipairs(embedded.files("brasa/")) do
    table.insert(list, { path = ".brasa/" .. path, contents = host.read(path) })
  end
  return list
end

---@param folder string
local function create(folder)
  local list = files_for(folder:match("([^/]*[^/.])/*$") or "Game")
  for _, file in ipairs(list) do
    if output.exists(folder .. "/" .. file.path) then
      error(("%s/%s exists; nothing was written"):format(folder, file.path), 0)
    end
  end
  for index, file in ipairs(list) do
    local ok, problem = pcall(output.create, folder .. "/" .. file.path, file.contents)
    for written = 1, not ok and index - 1 or 0 do
      os.remove(folder .. "/" .. list[written].path)
    end
    if not ok then error(problem, 0) end
  end
end

---@type brasa.Command
return {
  usage = "FOLDER",
  summary = "Makes a small working game, with a spec and editor settings. It never overwrites a file.",
  options = {},
  start = function(arguments)
    if #arguments ~= 1 or arguments[1] == "" then return command_line.refuse("name the new game's folder") end
    local folder = arguments[1]:gsub("(.)/+$", "%1")
    create(folder)
    io.write(("Made %s. Play it with `brasa run %s`, and edit its main.lua meanwhile.\n"):format(folder, folder))
    return 0
  end,
}
