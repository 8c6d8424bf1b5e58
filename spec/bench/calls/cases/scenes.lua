local brasa = not love and require("brasa")
local events, timer, ui = brasa and brasa.events, brasa and brasa.timer, brasa and brasa.ui
local GOAL, EASED, PLACES = { x = 9, y = 9 }, { easing = "quad_out" }, { { x = 1, y = 2 }, { x = 3, y = 4 } }

local function nothing() end

local function entity(_, scene)
  brasa.entity("dot")
  return scene:spawn("dot")
end

-- A scene that takes over the stopwatch's calls.
local function relay(_, scene)
  brasa.scene("blank")
  brasa.scene("relay", { enter = function(self, update) self.update = update end })
  return scene
end

local function listeners(count)
  for _ = 1, count do
    events.on("heard", function() end)
  end
end

local function view() return love.math.newTransform(640, 360, 0.3, 2, 2, 100, 100) end

-- stylua: ignore
return require("family") {
  {
    brasa = relay,
    most = 256,
    { "brasa.scene", function() brasa.scene("other", {}) end },
    { "brasa.push, brasa.pop", function() brasa.push("blank") brasa.pop() end },
    { "brasa.switch", function(s) brasa.switch("relay", s.update) end, most = 1 },
    { "ui.fade_to, ui.fade (cut short)", function(s) ui.fade_to("relay", s.update) require("brasa.ui.fades").reset() end, most = 1 },
    { "ui.options, brasa.pop", function() ui.options() brasa.pop() end },
    { "ui.rebind, brasa.pop", function() ui.rebind() brasa.pop() end },
  },
  {
    brasa = listeners,
    sizes = { 10, 1000 },
    { "events.emit", function(_, i) events.emit("heard", i) end },
    { "events.on, events.off", function() events.on("heard", nothing) events.off("heard", nothing) end },
    { "events.once, events.emit (another event)", function() events.once("other", nothing) events.emit("other") end },
    { "events.on, events.clear (another event)", function() events.on("other", nothing) events.clear("other") end },
    { "events.is_heard", function() return events.is_heard("heard") end },
  },
  {
    brasa = entity,
    { "timer.after", function() timer.after(0, nothing) end },
    { "timer.every, timer:cancel", function() timer.every(1, nothing):cancel() end },
    { "scene:after", function(e) e.scene:after(0, nothing) end },
    { "scene:every, timer:cancel", function(e) e.scene:every(1, nothing):cancel() end },
    { "entity:after", function(e) e:after(0, nothing) end },
    { "entity:every, timer:cancel", function(e) e:every(1, nothing):cancel() end },
    { "entity:tween (in place of the last)", function(e) e:tween(GOAL, 1, EASED) end },
    { "scene:tween (to its end)", function(e) e.scene:tween({ x = 0, y = 0 }, GOAL, 0) end },
    { "entity:tween, tween:next, tween:loop, tween:cancel", function(e) e:tween(GOAL, 1):next(GOAL, 1):loop():cancel() end },
    { "entity:move_along", function(e, i) e:move_along(i, 9) end },
    { "time.format", function(_, i) return brasa.time.format(i) end },
  },
  {
    brasa = function(_, scene) return entity(1, scene):tween(GOAL, 1e6) end,
    { "tween:is_running", function(t) return t:is_running() end },
  },
  {
    brasa = function(_, scene) return scene end,
    { "scene:add_camera, scene:remove_camera", function(s) s:remove_camera(s:add_camera()) end },
  },
  {
    brasa = function(_, scene) return scene:add_camera { x = 100, y = 100, zoom = 2, angle = 0.3 } end,
    love = view,
    { "camera:follow", function(c, i) c:follow(PLACES[i % 2 + 1]) end },
    { "camera:teleport", function(c, i) c:teleport(i, 9) end, function(t, i) t:setTransformation(640, 360, 0.3, 2, 2, i, 9) end },
    { "camera:to_world", function(c, i) return c:to_world(i, 9) end, function(t, i) return t:inverseTransformPoint(i, 9) end },
    { "camera:to_screen", function(c, i) return c:to_screen(i, 9) end, function(t, i) return t:transformPoint(i, 9) end },
    { "camera:visible_area", function(c) return c:visible_area() end },
    { "camera:zoom_at", function(c, i) c:zoom_at(1 + i % 2, 9, 9) end },
    { "camera:shake", function(c, i) c:shake(i % 9) end },
  },
}
