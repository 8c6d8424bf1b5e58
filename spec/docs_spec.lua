-- Every ```lua block in the manual is a whole main.lua, and is run for two seconds of game time. The files that it
-- names come from spec/docs, from the folder with its page's name. A block that starts with a comment naming a file,
-- such as "-- spec/hero_spec.lua", is that file of the block before it; a spec there must pass.
local dir, path, utils = require("pl.dir"), require("pl.path"), require("pl.utils")
local process, test = require("spec.support.process"), require("brasa.test")

local function files_for(page)
  local files, folder = {}, "spec/docs/" .. path.splitext(path.basename(page))
  for _, file in ipairs(path.isdir(folder) and dir.getallfiles(folder) or {}) do
    files[file:sub(#folder + 2)] = utils.readfile(file, true)
  end
  return files
end

local function examples_in(page)
  local examples = {}
  for block in utils.readfile(page):gmatch("\n```lua\n(.-\n)```") do
    local name = block:match("^%-%- (%S+%.lua)\n") or "main.lua"
    if name == "main.lua" then table.insert(examples, { files = files_for(page) }) end
    examples[#examples].files[name] = block
    examples[#examples].has_spec = examples[#examples].has_spec or name:find("_spec%.lua$")
  end
  return examples
end

describe("the manual", function()
  local pages = dir.getfiles("docs", "*.md")
  table.insert(pages, "README.md")
  table.sort(pages)
  for _, page in ipairs(pages) do
    for number, example in ipairs(examples_in(page)) do
      it(("has an example %d in %s that works"):format(number, page), function()
        local game = test.start(example.files)
        assert.has_no_error(function()
          game:step(120)
          game:picture()
        end)
        local result = example.has_spec and process.run { "test", game.folder } or { code = 0 }
        assert.equal(0, result.code, result.output)
      end)
    end

    it(("has no broken link in %s"):format(page), function()
      for target in utils.readfile(page):gsub("\n```.-\n```", ""):gmatch("%]%(([^)#:]+)[)#]") do
        assert.is_truthy(path.exists(path.join(path.dirname(page), target)), target)
      end
    end)
  end
end)
