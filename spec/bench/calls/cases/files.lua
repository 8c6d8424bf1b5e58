-- `ours(files)` and `theirs(love.filesystem)` each make one call.
local function twins(name, ours, theirs)
  return {
    name = name,
    brasa = function()
      local files = require("brasa").files
      return function() return ours(files) end
    end,
    love = theirs and function()
      return function() return theirs(love.filesystem) end
    end,
  }
end

local function read(files) return files.read("main.lua") end

local function exists(files) return files.getInfo("main.lua") end

return {
  twins("files.read", read, read),
  twins("files.find", function(files) return files.find("main.lua") end, exists),
  twins("files.resolve", function(files) return files.resolve("main.lua") end, exists),
  twins("files.resolve (missing)", function(files) return files.resolve("cases/gone.lua") end, function(files)
    -- A path is also looked for in other letter cases.
    for folder, wanted in pairs { [""] = "cases", cases = "gone.lua" } do
      for _, name in ipairs(files.getDirectoryItems(folder)) do
        if name:lower() == wanted then break end
      end
    end
    return files.getInfo("cases/gone.lua")
  end),
  twins("files.root", function(files) return files.root() end, function(files) return files.getSource() end),
  twins("files.list", function(files) return files.list("cases") end, function(files)
    local names = files.getDirectoryItems("cases")
    for index, name in ipairs(names) do
      names[index] = files.getInfo("cases/" .. name, "directory") and name .. "/" or name
    end
    return names
  end),
  {
    name = "files.read (kilobytes)",
    sizes = { 100, 10000 },
    brasa = function(size)
      require("generated") { ["main.lua"] = ("x"):rep(size * 1000) }
      return function() return read(require("brasa").files) end
    end,
  },
}
