-- Particles.

local brasa = require("brasa")

local function emitter(fields)
  local overrides = {}
  for field, value in pairs(fields) do
    overrides["emitter." .. field] = value
  end
  return overrides
end

local function burst(name, fields) brasa.entity(name, { extends = "burst", overrides = emitter(fields) }) end

burst("dust", {
  burst = 7,
  life = { 0.25, 0.5 },
  speed = { 20, 90 },
  spread = 3,
  drag = 5,
  look = "disc",
  sizes = "5 8 0",
  colors = "#e8d0c070 #e8d0c020",
  layer = "world_back",
})

burst("spray", {
  burst = 26,
  life = { 0.35, 0.65 },
  speed = { 110, 300 },
  spread = 1.2,
  gravity_y = 1000,
  look = "disc",
  sizes = "4 2",
  variation = 0.5,
  colors = "#e8f4ffd0 #a8d0ff40",
  layer = "world",
})

burst(
  "sparks",
  { burst = 12, speed = { 60, 190 }, drag = 5, sizes = "11 0", colors = "#fffbd0 #c8ff50", blend = "add" }
)

burst("embers", {
  burst = 70,
  life = { 0.8, 1.8 },
  speed = { 60, 380 },
  drag = 3,
  gravity_y = -50,
  sizes = "13 8 0",
  colors = "#fffbd0 #ffb050 #ff603000",
  blend = "add",
})

brasa.entity("leaves", {
  overrides = emitter {
    rate = 1.6,
    warm_up = 5,
    shape = "disc",
    area = { 200, 60 },
    life = { 4, 6 },
    speed = { 5, 30 },
    gravity = { 14, 16 },
    drag = 0.4,
    spin = { 1, 4 },
    look = "square",
    sizes = 4,
    colors = "#f59a4e00 #f59a4e #d1583f #d1583f #d1583f00",
    layer = "world_back",
  },
})
