-- The backdrop: a nebula, a planet and three bands of stars. It is one entity that falls for ever.

local brasa = require("brasa")
local gfx = brasa.gfx

-- Each speed is a multiple of the sky's own.
local NEBULA_SPEED, PLANET_SPEED = 1, 1.4
local BANDS = {
  { stars = 90, speed = 2.5, size = 0.35, stretch = 1, color = "#9aa8ff", layer = "background" },
  { stars = 40, speed = 7, size = 0.55, stretch = 1, color = "#ffe2d0", layer = "background" },
  { stars = 14, speed = 26, size = 0.4, stretch = 4, color = "#b0e8ffb0", layer = "ground" },
}

local nebula, planet, star = gfx.image("art/nebula.jpg"), gfx.image("art/planet.png"), gfx.image("art/star.png")
local scatter = brasa.random.new(1)

local Sky = brasa.entity("sky", { vy = 8, layer = "background" })

function Sky:draw()
  -- The nebula overhangs the screen, so that a shake never shows its edge.
  local top = self.y * NEBULA_SPEED % 1080 - 20
  gfx.draw(nebula, -20, top - 1080, 0, 1000 / 960, 1)
  gfx.draw(nebula, -20, top, 0, 1000 / 960, 1)

  gfx.layer("background_near")
  gfx.draw(planet, 610, (self.y * PLANET_SPEED + 440) % 1700 - 540)

  gfx.blend("add")
  scatter:seed(1) -- the same stars on every frame
  for _, band in ipairs(BANDS) do
    gfx.layer(band.layer)
    gfx.color(band.color)
    for _ = 1, band.stars do
      local x, y = scatter:number(960), (scatter:number(620) + self.y * band.speed) % 620 - 60
      local size = band.size * scatter:number(0.6, 1.3)
      gfx.draw(star, x, y, 0, size, size * band.stretch)
    end
  end
end
