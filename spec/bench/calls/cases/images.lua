local drawing = require("drawing")
local gfx, drawn, image = drawing.gfx, drawing.drawn, drawing.image

local SHADERS = {
  brasa = "uniform vec4 glow; vec4 shade(vec2 uv) { return image(uv) * glow * %d.0; }",
  love = "uniform vec4 glow; vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) { return Texel(t, uv) * glow * %d.0; }",
}
local GLOW, FILTERS, compiled = { 1, 1, 1, 1 }, { [0] = "nearest", "linear" }, os.time() % 1e5 * 1000

local AREAS = { 16 ^ 2, 1024 ^ 2 }

local function paint(x, y) return x / 2048, y / 2048, 0.5, 1 end
local function small() return image(16) end
local function canvas(pixels) return (gfx.new_canvas or gfx.newCanvas)(math.sqrt(pixels), math.sqrt(pixels)), small() end
local function draw(index, picture) gfx.draw(picture, index % 1200, index % 700) end
local function turned(index, picture) gfx.draw(picture, index % 1200, index % 700, index * 0.01, 2, 2, 8, 8) end

-- One image among many that a game holds.
local function crowded(count)
  local held = {}
  for index = 1, count do
    held[index] = image(2)
  end
  return held[1], held
end

-- No two are alike, even between runs, since drivers keep what they have compiled.
local function shader()
  compiled = compiled + 1
  return (gfx.new_shader or gfx.newShader)(SHADERS[love and "love" or "brasa"]:format(compiled)), small()
end

local function vertices(count)
  local list = {}
  for index = 1, count do
    list[index] = { index % 1200, index % 700, 0, 1 }
  end
  return list
end

local function new_mesh(list) return love and gfx.newMesh(list, "triangles") or gfx.new_mesh { vertices = list } end
local function mesh(count) return new_mesh(vertices(count)), small() end
local function make_mesh(_, list) new_mesh(list):release() end

return {
  drawn("gfx.draw", draw, draw, small),
  drawn("gfx.draw (turned)", turned, turned, small),
  drawn("gfx.image (loaded)", function() return gfx.image("dot.png") end),
  drawn(
    "gfx.new_image, image:release",
    function(_, side) gfx.new_image(side, side, paint):release() end,
    function(_, side)
      local pixels = love.image.newImageData(side, side)
      pixels:mapPixel(paint)
      gfx.newImage(pixels):release()
      pixels:release()
    end,
    math.sqrt,
    { 4 ^ 2, 64 ^ 2, 1500 ^ 2 },
    1000
  ),
  drawn(
    "image:release (among many)",
    function() image(2):release() end,
    function() image(2):release() end,
    crowded,
    { 10, 20000 },
    1000
  ),
  drawn(
    "image:set_filter (among many)",
    function(i, picture) picture:set_filter(FILTERS[i % 2]) end,
    function(i, picture) picture:setFilter(FILTERS[i % 2]) end,
    crowded,
    { 10, 20000 }
  ),
  drawn(
    "image:size",
    function(_, picture) return picture:size() end,
    function(_, picture) return picture:getDimensions() end,
    small
  ),
  drawn(
    "image:region",
    function(i, picture) return picture:region(i % 8, 0, 8, 8) end,
    function(i) return gfx.newQuad(i % 8, 0, 8, 8, 16, 16) end,
    small
  ),
  drawn(
    "image:grid",
    function(_, picture) return picture:grid(4, 4) end,
    nil,
    function(cells) return image(math.sqrt(cells) * 4) end,
    { 16, 4096 }
  ),
  drawn(
    "gfx.new_canvas",
    function(_, side) gfx.new_canvas(side, side):release() end,
    function(_, side) gfx.newCanvas(side, side):release() end,
    math.sqrt,
    AREAS,
    64
  ),
  drawn("image:render (then drawn)", function(i, target, picture)
    target:render(draw, i, picture)
    draw(i, target)
  end, function(i, target, picture)
    gfx.setCanvas(target)
    draw(i, picture)
    gfx.setCanvas()
    draw(i, target)
  end, canvas, AREAS, 256),
  drawn("image:render", function(i, target, picture) target:render(draw, i, picture) end, function(i, target, picture)
    gfx.setCanvas(target)
    draw(i, picture)
    gfx.setCanvas()
  end, canvas, { 256 ^ 2 }),
  drawn("image:clear", function(_, target) target:clear() end, function(_, target)
    gfx.setCanvas(target)
    gfx.clear()
    gfx.setCanvas()
  end, canvas, { 256 ^ 2 }),
  drawn("image:read", function(_, target) return target:read() end, function(_, target)
    local pixels = target:newImageData()
    return pixels:getString(), pixels:release()
  end, canvas, AREAS),
  drawn("gfx.new_mesh, mesh:release", make_mesh, make_mesh, vertices, { 3, 30000 }, 4096),
  drawn(
    "mesh:draw",
    function(i, shape) shape:draw(i % 1200, 0) end,
    function(i, shape) gfx.draw(shape, i % 1200, 0) end,
    mesh,
    { 3, 30000 }
  ),
  drawn(
    "mesh:set_vertex",
    function(i, shape) shape:set_vertex(i % 300 + 1, i, 2, 0, 1) end,
    function(i, shape) shape:setVertex(i % 300 + 1, i, 2, 0, 1) end,
    mesh,
    { 300 }
  ),
  drawn(
    "mesh:set_image",
    function(_, shape, picture) shape:set_image(picture) end,
    function(_, shape, picture) shape:setTexture(picture) end,
    mesh,
    { 3 }
  ),
  drawn("gfx.new_shader", shader, shader, nil, nil, 4),
  drawn("gfx.shader (loaded)", function() return gfx.shader("glow.glsl") end),
  drawn("gfx.use_shader (and an image)", function(i, program, picture)
    gfx.use_shader(i % 2 == 0 and program or nil)
    draw(i, picture)
  end, function(i, program, picture)
    gfx.setShader(i % 2 == 0 and program or nil)
    draw(i, picture)
  end, shader),
  drawn("shader:set (and an image)", function(i, program, picture)
    gfx.use_shader(program)
    program:set("glow", i % 7, 1, 1, 1)
    draw(i, picture)
  end, function(i, program, picture)
    gfx.setShader(program)
    GLOW[1] = i % 7
    program:send("glow", GLOW)
    draw(i, picture)
  end, shader),
  drawn(
    "shader:has",
    function(_, program) return program:has("glow") end,
    function(_, program) return program:hasUniform("glow") end,
    shader
  ),
}
