-- Every ```lua block in the manual is a whole main.lua, and is run for two seconds of game time. The files that it
-- names come from spec/docs, from the folder with its page's name. A block that starts with a comment naming a file,
-- such as "-- spec/hero_spec.lua", is that file of the block before it.
local dir, path, utils = require("pl.dir"), require("pl.path"), require("pl.utils")
local test = require("brasa.test")

local function files_for(page)
  local files, folder = {}, "spec/docs/" .. path.splitext(path.basename(page))
  for _, file in ipairs(path.isdir(folder) and dir.getallfiles(folder) or {}) do
    files[file:sub(#folder + 2)] = utils.readfile(file, true)
  end
  return files
end

describe("the manual", function()
  local pages = dir.getfiles("docs", "*.md")
  table.insert(pages, "README.md")
  table.sort(pages)
  for _, page in ipairs(pages) do
    local example, number = {}, 0
    for block in utils.readfile(page):gmatch("\n```lua\n(.-\n)```") do
      local name = block:match("^%-%- (%S+%.lua)\n")
      if name and name ~= "main.lua" then
        example.files[name] = block
        it(("has a file %s in %s that compiles"):format(name, page), function() assert(load(block, name)) end)
      else
        local own = files_for(page)
        example.files, number, own["main.lua"] = own, number + 1, block
        it(("has an example %d in %s that runs"):format(number, page), function()
          local game = test.start(own)
          game:step(120)
          assert.is_true(game:picture().width > 0)
        end)
      end
    end
  end
end)
