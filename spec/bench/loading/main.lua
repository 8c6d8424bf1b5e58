-- Loads the folders art and sound beside it, in either engine, and prints how long that took. With the argument "background",
-- brasa preloads them, and also prints the longest time that a tick spent on it.
if love then
  function love.run()
    local start, held = love.timer.getTime(), {}
    for _, name in ipairs(love.filesystem.getDirectoryItems("art")) do
      table.insert(held, love.graphics.newImage("art/" .. name))
    end
    for _, name in ipairs(love.filesystem.getDirectoryItems("sound")) do
      table.insert(held, love.audio.newSource("sound/" .. name, "static"))
    end
    print(("ms=%.1f"):format((love.timer.getTime() - start) * 1000))
    return function() return 0 end
  end
  return
end

local brasa, clock = require("brasa"), require("brasa.host.clock")
local start, tick_start, longest = nil, 0, 0

local function load_all()
  for _, name in ipairs(brasa.files.list("art")) do
    brasa.gfx.image("art/" .. name)
  end
  for _, name in ipairs(brasa.files.list("sound")) do
    brasa.audio.load("sound/" .. name)
  end
  return 1
end

brasa.system { name = "stopwatch", group = "setup", before = "preload", update = function() tick_start = clock.now() end }

brasa.scene("loading", {
  update = function()
    if brasa.time.ticks() < 3 then return end
    start = start or clock.now()
    local progress = brasa.args[1] == "background" and brasa.preload("art", "sound") or load_all()
    longest = math.max(longest, clock.now() - tick_start)
    if progress < 1 then return end
    print(("ms=%.1f longest_ms=%.1f"):format((clock.now() - start) * 1000, longest * 1000))
    os.exit(0)
  end,
})
