-- The workload "entities", drawn in order of y.
return function(count)
  local scene = require("walkers")(count, 1)
  scene.sort_by_y = { "world" }
  return scene
end
