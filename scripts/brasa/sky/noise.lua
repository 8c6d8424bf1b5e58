-- The image of noise that clouds and fog are made of.

local gfx = require("brasa.gfx")
local random = require("brasa.random")

local SIDE, COARSEST, OCTAVES = 128, 4, 4

---Gradient noise that repeats after `cells` cells each way.
---@param generator brasa.Generator
---@param cells integer
---@return fun(x: number, y: number): number
local function octave(generator, cells)
  local across, down = {}, {}
  for index = 0, cells * cells - 1 do
    local angle = generator:number(0, 2 * math.pi)
    across[index], down[index] = math.cos(angle), math.sin(angle)
  end
  local function corner(column, row, x, y)
    local index = row % cells * cells + column % cells
    local dx, dy = x - column, y - row
    local far_x, far_y = math.abs(dx), math.abs(dy)
    local weight = (1 - far_x * far_x * (3 - 2 * far_x)) * (1 - far_y * far_y * (3 - 2 * far_y))
    return (across[index] * dx + down[index] * dy) * weight
  end
  return function(u, v)
    local x, y = u * cells, v * cells
    local left, top = math.floor(x), math.floor(y)
    local upper = corner(left, top, x, y) + corner(left + 1, top, x, y)
    return upper + corner(left, top + 1, x, y) + corner(left + 1, top + 1, x, y)
  end
end

---Makes a grey image that repeats without a seam.
---@return brasa.Image
return function()
  local generator, octaves = random.new(7), {}
  for index = 1, OCTAVES do
    octaves[index] = octave(generator, COARSEST * 2 ^ (index - 1))
  end
  local image = gfx.new_image(SIDE, SIDE, function(x, y)
    local grey = 0.5
    for index = 1, OCTAVES do
      grey = grey + octaves[index](x / SIDE + index * 0.13, y / SIDE + index * 0.29) * 1.3 / 2 ^ index
    end
    return grey, grey, grey
  end)
  image:set_filter("linear")
  return image
end
