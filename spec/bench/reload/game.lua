-- The main.lua of the game that run.lua generates. It saves one of its own files over and over.
local brasa, reader, world = require("brasa"), require("reader"), require("world")
local clock = require("brasa.host.clock")
require("brasa.reload.transaction") -- as a game in a window does after its first frame

local CLOSURES, STEADY_TICKS, WARM_UP_FRAMES = 5000, 3000, 20
local case, parts, tables, saves = brasa.args[1], unpack(brasa.args, 2)

brasa.setup { width = 320, height = 180 }
for number = 1, tonumber(parts) do
  require("part" .. number)
end

local function median(list)
  table.sort(list)
  return list[math.ceil(#list / 2)]
end

local function save(number)
  local source, stream = brasa.files.read("part1.lua"), assert(io.open(brasa.files.root() .. "/part1.lua", "w"))
  local lead = case == "constant" and "constant = " or "return "
  stream:write((source:gsub(lead .. "%d+", lead .. number, 1)))
  stream:close()
end

local function report_steady_state(name)
  local times = {}
  for index = 1, STEADY_TICKS do
    local start = clock.now()
    for _, callback in ipairs(world.callbacks) do
      callback()
    end
    times[index] = (clock.now() - start) * 1000
    coroutine.yield()
  end
  for _ = 1, 4 do
    collectgarbage() -- each one halves the interpreter's own spare buffers
  end
  print(("%s_ms=%.4f %s_kb=%.0f"):format(name, median(times), name, collectgarbage("count")))
end

-- Resumed once a frame, from the tick.
local function play()
  local times = {}
  for _ = 1, WARM_UP_FRAMES do
    coroutine.yield()
  end
  for number = 1, tonumber(saves) do
    if case ~= "many" then collectgarbage() end -- as a game's collector does between two saves
    save(number)
    local start = clock.now()
    coroutine.yield()
    assert((case == "constant" and reader or world.callbacks[CLOSURES])() == number, "the save was not applied")
    coroutine.yield() -- by the next tick, that frame's picture is finished
    times[number] = (clock.now() - start) * 1000
    if case == "many" and number == 10 then report_steady_state("early") end
  end
  if case == "many" then report_steady_state("late") end
  local first = times[1]
  print(("first_ms=%.2f median_ms=%.2f most_ms=%.2f"):format(first, median(times), times[#times]))
  brasa.quit()
end

brasa.scene("level", {
  enter = function(self)
    for index = 1, tonumber(tables) do
      world.things[index] = { x = index, y = index, health = 3, name = "thing" }
    end
    for index = 1, CLOSURES do
      world.callbacks[index] = require("part1").make(index)
    end
    self.resume = coroutine.wrap(play)
  end,
  update = function(self) self.resume() end,
})
