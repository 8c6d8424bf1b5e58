local drawing = require("drawing")
local gfx, drawn, ring = drawing.gfx, drawing.drawn, drawing.ring

local LAYERS, COLORS, CORNERS = { [0] = "world", "effect" }, { [0] = "#f80", "#4cf" }, { 6, 60, 3000 }

local function rect(index) gfx.rect(index % 1200, index % 700, 9, 7) end
local function rectangle(index) gfx.rectangle("fill", index % 1200, index % 700, 9, 7) end
local function star(count) return ring(count, 200) end

local function transformed(index)
  gfx.push()
  gfx.translate(index, 3)
  gfx.rotate(index * 0.001)
  gfx.scale(2, 3)
  gfx.pop()
end

return {
  drawn("gfx.rect", rect, rectangle),
  drawn(
    "gfx.rect_outline",
    function(i) gfx.rect_outline(i % 1200, 9, 30, 20) end,
    function(i) gfx.rectangle("line", i % 1200, 9, 30, 20) end
  ),
  drawn(
    "gfx.circle",
    function(i, r) gfx.circle(i % 1200, 9, r) end,
    function(i, r) gfx.circle("fill", i % 1200, 9, r) end,
    tonumber,
    { 3, 300 }
  ),
  drawn(
    "gfx.circle_outline",
    function(i) gfx.circle_outline(i % 1200, 9, 20) end,
    function(i) gfx.circle("line", i % 1200, 9, 20) end
  ),
  drawn("gfx.line", function(i) gfx.line(i % 1200, 9, 50, 60) end, function(i) gfx.line(i % 1200, 9, 50, 60) end),
  drawn(
    "gfx.polygon (convex)",
    function(_, points) gfx.polygon(points) end,
    function(_, points) gfx.polygon("fill", points) end,
    ring,
    CORNERS
  ),
  drawn("gfx.polygon (concave)", function(_, points) gfx.polygon(points) end, function(_, points)
    for _, triangle in ipairs(love.math.triangulate(points)) do
      gfx.polygon("fill", triangle)
    end
  end, star, CORNERS),
  drawn(
    "gfx.polygon_outline",
    function(_, points) gfx.polygon_outline(points) end,
    function(_, points) gfx.polygon("line", points) end,
    star,
    CORNERS
  ),
  drawn(
    "gfx.polyline",
    function(_, points) gfx.polyline(points) end,
    function(_, points) gfx.line(points) end,
    ring,
    CORNERS
  ),
  drawn(
    "gfx.color",
    function(i) gfx.color(i % 7 / 7, 1, 0, 0.5) end,
    function(i) gfx.setColor(i % 7 / 7, 1, 0, 0.5) end
  ),
  drawn("gfx.color (hex)", function(i) gfx.color(COLORS[i % 2]) end),
  drawn("gfx.line_width", function(i) gfx.line_width(i % 7 + 1) end, function(i) gfx.setLineWidth(i % 7 + 1) end),
  drawn("gfx.push, gfx.translate, gfx.rotate, gfx.scale, gfx.pop", transformed, transformed),
  drawn("gfx.layer (and a shape)", function(i)
    gfx.layer(LAYERS[i % 2])
    rect(i)
  end),
  drawn("gfx.blend (and a shape)", function(i)
    gfx.blend(i % 2 == 0 and "alpha" or "multiply")
    rect(i)
  end, function(i)
    gfx.setBlendMode(i % 2 == 0 and "alpha" or "multiply", "premultiplied")
    rectangle(i)
  end),
  drawn("gfx.clip, gfx.unclip (and a shape)", function(i)
    gfx.clip(i % 1200, 0, 50, 700)
    rect(i)
    gfx.unclip()
  end, function(i)
    gfx.setScissor(i % 1200, 0, 50, 700)
    rectangle(i)
    gfx.setScissor()
  end),
  drawn("gfx.cover", function() gfx.cover() end),
}
