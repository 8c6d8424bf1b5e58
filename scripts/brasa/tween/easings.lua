-- The curves by which a tween goes from 0 to 1.

local cos, sin, sqrt, pi = math.cos, math.sin, math.sqrt, math.pi

local OVERSHOOT = 1.70158

---Four arcs of a ball that keeps a quarter of its height at each bounce, the first being half of one.
local function fall(share)
  local time = share * 2.75
  if time < 1 then return time * time end
  if time < 2 then return (time - 1.5) ^ 2 + 0.75 end
  if time < 2.5 then return (time - 2.25) ^ 2 + 0.9375 end
  return (time - 2.625) ^ 2 + 0.984375
end

---Each as it starts slowly.
local CURVES = {
  { "quad", function(share) return share ^ 2 end },
  { "cubic", function(share) return share ^ 3 end },
  { "quart", function(share) return share ^ 4 end },
  { "quint", function(share) return share ^ 5 end },
  { "sine", function(share) return 1 - cos(share * pi / 2) end },
  { "expo", function(share) return (2 ^ (10 * share) - 1) / 1023 end },
  { "circ", function(share) return 1 - sqrt(1 - share * share) end },
  { "back", function(share) return share * share * ((OVERSHOOT + 1) * share - OVERSHOOT) end },
  { "elastic", function(share) return -(2 ^ (10 * share) - 1) / 1023 * sin((share - 1.075) * pi / 0.15) end },
  { "bounce", function(share) return 1 - fall(1 - share) end },
}

---@class brasa.tween.easings
---@field curves table<string|integer, fun(share: number): number> By name and by number.
---@field numbers table<string, integer> Saves hold these, so a new one goes last.
local easings = { curves = {}, numbers = {} }

local count = 0

local function add(name, curve)
  easings.curves[name], easings.curves[count], easings.numbers[name] = curve, curve, count
  count = count + 1
end

add("linear", function(share) return share end)
for _, entry in ipairs(CURVES) do
  local name, curve = entry[1], entry[2]
  add(name .. "_in", curve)
  add(name .. "_out", function(share) return 1 - curve(1 - share) end)
  add(
    name .. "_in_out",
    function(share) return share < 0.5 and curve(2 * share) / 2 or 1 - curve(2 - 2 * share) / 2 end
  )
end

return easings
