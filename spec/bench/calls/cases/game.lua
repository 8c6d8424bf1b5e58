local function case(name, call, twin)
  return {
    name = name,
    brasa = function()
      local brasa = require("brasa")
      return function(index) return call(brasa, index) end
    end,
    love = twin and function() return twin end,
  }
end

local SETTINGS = { title = "brasa" }

-- The loop must name `pairs` itself: LuaJIT specialises it by that name, and without that LÖVE's is four times slower.
local function summing(count)
  local items = {}
  for index = 1, count do
    items["key" .. index] = index
  end
  return function()
    local sum = 0
    for _, item in pairs(items) do
      sum = sum + item
    end
    return sum
  end
end

return {
  { name = "pairs", sizes = { 5, 10000 }, brasa = summing, love = summing },
  case("brasa.clamp", function(brasa, index) return brasa.clamp(index, 5, 900) end),
  case("brasa.overlap", function(brasa, index) return brasa.overlap(index % 40, 0, 9, 9, 20, 0, 9, 9) end),
  case("brasa.status, brasa.set_status", function(brasa) brasa.set_status(brasa.status()) end),
  case("brasa.preload (loaded)", function(brasa) return brasa.preload("dot.png") end),
  case("brasa.quit (taken back)", function(brasa)
    brasa.quit()
    require("brasa.game").exit_code = nil
  end),
  {
    name = "scene:is_resuming",
    brasa = function(_, scene)
      return function() return scene:is_resuming() end
    end,
  },
  case("brasa.setup", function(brasa) brasa.setup(SETTINGS) end),
  case("time.now", function(brasa) return brasa.time.now() end, function() return love.timer.getTime() end),
  case("time.ticks", function(brasa) return brasa.time.ticks() end),
  case("time.fps", function(brasa) return brasa.time.fps() end, function() return love.timer.getFPS() end),
  case(
    "time.frame_time",
    function(brasa) return brasa.time.frame_time() end,
    function() return love.timer.getDelta() end
  ),
  case("time.scale, time.set_scale", function(brasa) brasa.time.set_scale(brasa.time.scale()) end),
}
