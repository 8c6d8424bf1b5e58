-- luajit spec/bench/commands.lua: times each command as a whole process, on small and large games and beside LÖVE where it
-- has the same thing, and then the test kit's calls. It exits 1 if a target is missed.
local shell = require("spec.bench.shell")

local ROUNDS, FOLDER = tonumber(os.getenv("ROUNDS")) or 7, "build/bench/commands"

local function run(command)
  local output = shell.output(command .. " && echo finished")
  return output:match("^(.*)finished\n$") or error(command .. " failed:\n" .. output, 0)
end

local function write(path, text)
  local stream = assert(io.open(FOLDER .. "/" .. path, "w"))
  stream:write(text)
  stream:close()
end

local MAIN = [[
for number = 1, %d do require("parts.part" .. number) end
if not love then return require("brasa").setup { width = 1280, height = 720 } end
function love.draw() love.event.quit() end]]

local CONF = [[function love.conf(settings)
  settings.window.width, settings.window.height, settings.window.vsync = 1280, 720, 0
  settings.modules.audio, settings.modules.joystick = false, false
end]]

-- A game that either engine can run, as a folder and as a zip file.
local function make_game(files)
  run(("mkdir -p %s/%d/parts %s/%d/spec"):format(FOLDER, files, FOLDER, files))
  for number = 1, files - 1 do
    local lines = { "local part = {}" }
    for index = 1, 20 do
      lines[index + 1] = ("function part.act%d(thing, dt) thing.x = thing.x + dt * %d end"):format(index, number)
    end
    write(("%d/parts/part%d.lua"):format(files, number), table.concat(lines, "\n") .. "\nreturn part\n")
  end
  write(files .. "/main.lua", MAIN:format(files - 1))
  write(files .. "/conf.lua", CONF)
  write(files .. "/spec/start_spec.lua", 'it("starts", function() require("brasa.test").start():step() end)')
  run(("cd %s/%d && zip -qr ../%d.love ."):format(FOLDER, files, files))
end

local function make_map(side)
  local row = ("1,2,"):rep(side / 2)
  local tileset =
    '{"firstgid":1,"name":"t","image":"tiles.png","tilewidth":16,"tileheight":16,"columns":2,"tilecount":2}'
  local layer = ('{"type":"tilelayer","width":%d,"height":%d,"data":[%s]}'):format(side, side, row:rep(side):sub(1, -2))
  local map =
    '{"orientation":"orthogonal","width":%d,"height":%d,"tilewidth":16,"tileheight":16,"tilesets":[%s],"layers":[%s]}'
  write(side .. ".tmj", map:format(side, side, tileset, layer))
end

-- In a command, @ stands for the benchmark's folder.
local ROWS = {
  { "--help", "", "brasa --help" },
  { "--version", "", "brasa --version", love = "love --version" },
  { "new", "", "brasa new @/new", before = "rm -rf @/new" },
}

local function add(...) table.move({ ... }, 1, select("#", ...), #ROWS + 1, ROWS) end

run(("rm -rf %s && mkdir -p %s"):format(FOLDER, FOLDER))
for _, files in ipairs { 1, 500, 5000 } do
  make_game(files)
  local game, what = "@/" .. files, files .. (files == 1 and " file" or " files")
  add(
    { "run", what, "brasa run " .. game .. " --frames 1", love = "love " .. game },
    { "run, a zip", what, "brasa run " .. game .. ".love --frames 1", love = "love " .. game .. ".love" },
    { "pack", what, "brasa pack " .. game .. " -o @/packed" },
    { "a packed game", what, "@/packed --frames 1", love = "love " .. game .. ".love" },
    { "test, one spec", what, "brasa test " .. game }
  )
end
add({ "pack --folder", "the shooter", "brasa pack games/shooter -o @/shipped --folder", before = "rm -rf @/shipped" })
run(("build/brasa run %s/1 --headless --frames 1 --screenshot %s/tiles.png"):format(FOLDER, FOLDER))
for _, side in ipairs { 32, 1024 } do
  make_map(side)
  local command = "brasa view @/%d.tmj --region 0,0,512,512 --screenshot @/view.png"
  add({ "view", ("a map of %d×%d"):format(side, side), command:format(side) })
end
for _, frames in ipairs { 600, 6000 } do
  local what, command = frames .. " frames of the shooter", "brasa run games/shooter --headless --frames " .. frames
  add(
    { "run --headless", what, command },
    { "run --record", what, command .. " --record @/run.replay" },
    { "run --replay", what, command .. " --replay @/run.replay" }
  )
end

-- The milliseconds that a command takes, by the clock and of the processor.
local function time(command)
  local line = "GALLIUM_NOOP=1 bash -c 'TIMEFORMAT=\"times %%3R %%3U %%3S\"; time %s >/dev/null'"
  local real, user, system = run(line:format(command)):match("times (%S+) (%S+) (%S+)")
  return real * 1000, (user + system) * 1000
end

local function expand(command) return (command:gsub("^brasa ", "build/brasa "):gsub("@", FOLDER)) end

local missed = false
io.stdout:setvbuf("line")
print("| Command | Input | ms | Processor ms | LÖVE ms | Processor ms | Ratio |\n| --- | --- |" .. (" ---: |"):rep(5))
for _, row in ipairs(ROWS) do
  local least = { math.huge, math.huge, math.huge, math.huge }
  for _ = 1, ROUNDS do
    run(expand(row.before or "true"))
    for index, command in ipairs { row[3], row.love } do
      local real, processor = time(expand(command))
      least[index * 2 - 1], least[index * 2] =
        math.min(least[index * 2 - 1], real), math.min(least[index * 2], processor)
    end
  end
  local ratio, theirs = least[3] / least[1], " |  | "
  if row.love then
    theirs = ("%.0f | %.0f | %.2f×%s"):format(least[3], least[4], ratio, ratio < 1 and " MISSED" or "")
  end
  missed = missed or ratio < 1
  print(("| `%s` | %s | %.0f | %.0f | %s |"):format(row[1], row[2], least[1], least[2], theirs))
end

local kit = shell.output("build/brasa test spec/bench/kit.lua -o TAP")
print("\n" .. kit:gsub("ok %d+ %- [^\n]*\n", ""):gsub("1%.%.%d+\n", ""))
os.exit((missed or kit:find("not ok")) and 1 or 0)
