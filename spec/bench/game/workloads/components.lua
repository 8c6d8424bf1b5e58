-- A Lua system moves entities by their components' arrays.
local function move(slots, count, x, y, vx, vy, dt)
  for index = 1, count do
    local slot = slots[index]
    x[slot] = x[slot] + vx[slot] * dt
    y[slot] = y[slot] + vy[slot] * dt
  end
end

return function(count) return require("movers")(count, move) end
