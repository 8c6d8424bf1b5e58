local limits = require("spec.support.limits")

local function tga(width, height)
  local bytes = require("spec.support.sounds").bytes
  return "\0\0\2" .. ("\0"):rep(9) .. bytes(width, 2) .. bytes(height, 2) .. "\24\0"
end

local function samplers(count)
  local declared, read = "", ""
  for index = 1, count do
    declared, read = declared .. ("uniform sampler2D s%d;"):format(index), read .. ("texture(s%d, uv) + "):format(index)
  end
  return ("gfx.new_shader('%s vec4 shade(vec2 uv) { return %s image(uv); }')"):format(declared, read)
end

describe("drawing refuses", function()
  for _, case in ipairs {
    { "an image past 16,384 pixels on a side", "gfx.new_image(16385, 1, print)", "limit of 16384 on a side" },
    {
      "an image file past 67,108,864 pixels",
      "gfx.image('a.tga')",
      "67108864 in all",
      files = { ["a.tga"] = tga(8193, 8192) },
    },
    { "a canvas of that size", "gfx.new_canvas(8193, 8192)", "67108864 in all" },
    {
      "more than 1,048,576 images and regions",
      "local image = gfx.new_canvas(1025, 1024) for index = 0, 2 ^ 20 do require('brasa.host.image').cut(image, { x = 0, y = 0, w = 1, h = 1 }) end",
      "the limit is 1048576",
    },
    { "a resolution past 16,384", "brasa.setup { width = 16385 }", "from 1 to 16384" },
    { "more than 1,000 ticks a second", "brasa.setup { tick_rate = 1001 }", "from 1 to 1000" },
    {
      "more than 8,388,608 things on a layer",
      "for _ = 0, 2 ^ 23 do gfx.rect(0, 0, 1, 1) end",
      "the limit is 8388608",
      megabytes = 1200,
    },
    {
      "a polygon of 4,097 points",
      "local points = {} for index = 1, 8194 do points[index] = index end gfx.polygon(points)",
      "3 to 4096 points",
    },
    { "push past 256 deep", "for _ = 1, 257 do gfx.push() end", "nested 256 deep" },
    {
      "render past 16 deep",
      "local canvas = gfx.new_canvas(1, 1) local function nest() canvas:render(nest) end nest()",
      "nested 16 deep",
    },
    {
      "a mesh past 4,194,304 vertices",
      "local list = {} for index = 0, 2 ^ 22 do list[index + 1] = list end gfx.new_mesh { vertices = list }",
      "from 1 to 4194304 vertices",
    },
    { "a shader past 262,144 bytes", "gfx.new_shader((' '):rep(262145))", "longer than 262144 bytes" },
    { "a shader of 9 samplers", samplers(9), "more than 8 samplers" },
    { "a text past 4 MiB", "gfx.text(('a'):rep(2 ^ 22 + 1), 0, 0)", "longer than 4 MiB" },
    {
      "a text of 65,536 spans",
      "local spans = {} for index = 1, 65536 do spans[index] = 'a' end gfx.text(spans, 0, 0)",
      "at most 65535 spans",
    },
    {
      "more than 256 MiB of glyphs in a frame",
      "for size = 512, 300, -1 do gfx.use_font(gfx.font('sans', size)) gfx.text('@WM%', 0, 0) end",
      "the text of one frame needs more than 256 MiB of glyphs",
    },
    { "a font size past 4,096", "gfx.font('sans', 4097)", "up to 4096" },
    {
      "a gradient of 9 colours",
      "local fill = {} for index = 1, 9 do fill[index] = '#fff' end gfx.style { fill = fill }",
      "8 colours",
    },
    {
      "17 fallbacks",
      "local fonts = {} for index = 1, 17 do fonts[index] = 'mono' end gfx.fallback_fonts(fonts)",
      "16 fallback",
    },
  } do
    it(case[1], function()
      case.lua, case.message, case.moment = "local gfx = brasa.gfx " .. case[2], case[3], "draw"
      limits.refuses(case)
    end)
  end
end)
