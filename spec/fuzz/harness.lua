-- Feeds libFuzzer's inputs to one module of targets/, in a real game, and judges what comes of them.
--
-- A target has `try()`, which reads the game's `files`. An input is their contents in turn, parted by lines of "====".
-- Its `seeds` are patterns of paths, and `made_seeds` are contents. The quoted words of its `sources` are its
-- dictionary. It may be `binary`, have `assets` to copy to the game, and have the game's `main`, without which there is
-- none. `quick` is the length of its fixed run.
jit.off()
require("brasa.host.window").set_headless()

local assets, course, game = require("brasa.assets"), require("brasa.course"), require("brasa.game")
local dir, path, utils = require("pl.dir"), require("pl.path"), require("pl.utils")
local fuzzer, mutations = package.loaded.fuzzer, require("spec.fuzz.mutations")

local name, folder = os.getenv("BRASA_FUZZ_TARGET"), os.getenv("BRASA_FUZZ_FOLDER")
local seconds = tonumber(os.getenv("BRASA_FUZZ_SECONDS"))
local target = require("spec.fuzz.targets." .. name)
target.folder = folder .. "/game"

local RUNS_PER_GAME = 200
-- Lua's own errors name a line of the engine, and a binding's checks name a function that no file's author has called.
local FAULTS =
  { "brasa/[%w_/]+%.lua:%d+:", "attempt to ", "stack overflow", "memory", "' of [%w_]+[.:][%w_]+: expected" }

local function matches(patterns)
  local found = {}
  for _, pattern in ipairs(patterns or {}) do
    local paths = dir.getfiles(path.splitpath(pattern))
    table.sort(paths)
    table.move(paths, 1, #paths, #found + 1, found)
    assert(paths[1], "no file matches " .. pattern)
  end
  return found
end

local seeds, words = target.made_seeds or {}, { "name" }
for _, file in ipairs(matches(target.seeds)) do
  table.insert(seeds, utils.readfile(file, true))
end
for index, seed in ipairs(seeds) do
  utils.writefile(folder .. "/seeds/" .. index, seed, true)
end
for _, file in ipairs(matches(target.sources)) do
  for word in utils.readfile(file):gmatch('[". ]([%a_][%w_-]*)"') do
    if not words[word] then table.insert(words, word) end
    words[word] = true
  end
end
for word in table.concat(seeds):gmatch('["< ]([%a_][%w_.-]*)["= ]') do
  if not words[word] then table.insert(words, word) end
  words[word] = true
end
mutations.learn(seeds, words)
for _, file in ipairs(matches(target.assets)) do
  dir.copyfile(file, target.folder)
end

local harness, runs, accepted, mutated, written = {}, 0, 0, 0, {}

local function write_files(input)
  local parts = target.files[2] and utils.split(input, "\n====\n", true) or { input }
  for index, file in ipairs(target.files) do
    local contents, real = parts[index] or "", target.folder .. "/" .. file
    if written[file] ~= contents then
      os.remove(real) -- rewriting a file in place makes ext4 wait for the disk
      if contents ~= "" or index == 1 then assert(utils.writefile(real, contents, true)) end
    end
    written[file] = contents
  end
  for _, asset in ipairs(assets.list()) do
    if written[asset.path] and asset.type ~= "map" then assets.forget(asset.value) end
  end
end

local function judge(input, problem)
  for _, fault in ipairs(FAULTS) do
    local found = problem:match(fault)
    if found and not input:find(found, 1, true) then error(problem, 0) end
  end
  if problem:find("^wrong:") then error(problem, 0) end
  local names_a_file = problem:find("input.", 1, true) or problem:lower():find("%.png:")
  if not names_a_file and not target.names_no_file then error("it names no file: " .. problem, 0) end
end

function harness.try(input)
  if target.main and runs % RUNS_PER_GAME == 0 then
    game.stop()
    course.current.start { folder = target.folder, seed = 1, main = target.main }
  end
  runs = runs + 1
  if target.files then write_files(input) end
  local ok, problem = fuzzer.watched(target.try, input, target.folder)
  accepted = accepted + (ok and 1 or 0)
  if not ok then judge(input, tostring(problem)) end
end

local function finish()
  print(
    ("%s: no finding in %d inputs (%d accepted), %.0f s of processor time"):format(name, runs, accepted, os.clock())
  )
  game.stop()
  os.exit(0)
end

-- The fixed run makes its inputs from the seeds alone, since coverage varies with the order of `pairs`.
local function next_fixed_input()
  mutated = mutated + 1
  if mutated > target.quick then finish() end
  mutations.seed(mutated)
  local input = seeds[mutated % #seeds + 1]
  for _ = 1, mutations.random(3) do
    input = (target.binary and mutations.change_byte or mutations.change_text)(input)
  end
  return input ~= "" and input or " "
end

-- Returns nothing to leave the change to libFuzzer.
function harness.mutate(input, seed)
  if not seconds then return next_fixed_input() end
  if os.clock() > seconds then finish() end
  mutations.seed(seed)
  if not target.binary and mutations.random(8) > 1 then return mutations.change_text(input) end
end

return harness
