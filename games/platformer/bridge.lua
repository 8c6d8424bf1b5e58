-- A rope bridge: planks in a chain of pivots, from its `x, y` to the right.

local brasa = require("brasa")
local art = require("art")
local gfx = brasa.gfx

local PLANK = 28

brasa.entity("plank", {
  sprite = art("plank", 0.5),
  overrides = { ["rigid.w"] = PLANK, ["rigid.h"] = 8, ["rigid.density"] = 2, ["rigid.damping"] = 1.5 },
})

local Bridge = brasa.entity("bridge", { span = 420, sag = 16, layer = "world_back", planks = {} })

function Bridge:setup()
  local count, last = math.floor(self.span / PLANK + 0.5), nil
  local function pivot(index)
    local along = index / count
    return self.x + self.span * along, self.y + self.sag * 4 * along * (1 - along)
  end
  for index = 1, count + 1 do
    local x, y = pivot(index - 1)
    local next_x, next_y = pivot(index)
    local plank = index <= count
      and self.scene:spawn(
        "plank",
        { x = (x + next_x) / 2, y = (y + next_y) / 2, angle = math.atan2(next_y - y, next_x - x) }
      )
    self.scene:spawn("joint", { x = x, y = y, ["joint.a"] = plank or last, ["joint.b"] = plank and last or nil })
    self.planks[index], last = plank or nil, plank
  end
end

function Bridge:draw()
  local x, y = self.x - 8, self.y - 44
  gfx.color("#c8a878")
  for index, plank in ipairs(self.planks) do
    local top = plank.y - 44 + math.sin(index / (#self.planks + 1) * math.pi) * 14
    gfx.line_width(1)
    gfx.line(plank.x, plank.y, plank.x, top)
    gfx.line_width(2)
    gfx.line(x, y, plank.x, top)
    x, y = plank.x, top
  end
  gfx.line(x, y, self.x + self.span + 8, self.y - 44)
  gfx.color("#fff")
  gfx.draw(gfx.image("art/post.png"), self.x - 15, self.y - 56, 0, 0.5)
  gfx.draw(gfx.image("art/post.png"), self.x + self.span + 1, self.y - 56, 0, 0.5)
end
