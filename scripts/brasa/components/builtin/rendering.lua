-- The plugin "rendering": sprites, shapes, text and cameras as components.

local color = require("brasa.color")
local components = require("brasa.components")
local gfx = require("brasa.gfx")
local look = require("brasa.entities.look")
local looks = require("brasa.host.entities").looks()
local mistake = require("brasa.mistake")
local store = require("brasa.components.store")

local shape, text, has = components.handle("shape"), components.handle("text"), store.has
local RECT, CIRCLE, LINE = 0, 1, 2
local ALIGNS = { [0] = "center", "left", "right" }

---@param entity brasa.Entity
---@param own brasa.Color
local function use_color(entity, own)
  local r, g, b, a = color.parts(own, "field 'color'")
  local tint_r, tint_g, tint_b, tint_a = color.parts(entity.tint, "field 'tint'")
  gfx.color(r * tint_r, g * tint_g, b * tint_b, a * tint_a * entity.opacity)
end

local function draw_shape(slot)
  local form, w, h, outline = shape.form[slot], shape.w[slot], shape.h[slot], shape.outline[slot]
  gfx.line_width(outline > 0 and outline or 1)
  if form == CIRCLE then
    (outline > 0 and gfx.circle_outline or gfx.circle)(0, 0, shape.radius[slot])
  elseif form == LINE then
    gfx.line(-w / 2, -h / 2, w / 2, h / 2)
  else
    (outline > 0 and gfx.rect_outline or gfx.rect)(-w / 2, -h / 2, w, h)
  end
end

local function draw_text(slot)
  local align, wrap = ALIGNS[text.align[slot]] or "center", text.wrap[slot]
  gfx.use_font(gfx.font(text.font[slot], text.size[slot]))
  if wrap > 0 then
    gfx.paragraph(
      text.value[slot],
      align == "left" and 0 or align == "right" and -wrap or -wrap / 2,
      0,
      wrap,
      align,
      "middle"
    )
  else
    gfx.text(text.value[slot], 0, 0, align, "middle")
  end
end

---@param entity brasa.Entity
---@param slot integer
local function paint(entity, slot)
  gfx.push()
  gfx.translate(entity.x, entity.y)
  gfx.rotate(entity.angle)
  gfx.scale(looks[slot].scale_x, looks[slot].scale_y)
  gfx.blend(entity.blend)
  if has("shape", slot) then
    use_color(entity, shape.color[slot])
    draw_shape(slot)
  end
  if has("text", slot) then
    use_color(entity, text.color[slot])
    draw_text(slot)
  end
  gfx.pop()
end

local function choose_painter(entity, slot, dying)
  look.set_painter(entity, slot, not dying and (has("shape", slot) or has("text", slot)) and paint or nil)
end

local function of_camera(name)
  return {
    type = "f64",
    get = function(_, entity) return entity.scene.camera[name] end,
    set = function(_, value, entity) entity.scene.camera[name] = value end,
  }
end

local function of_entity(kind, name) return { type = kind, field = name } end

---@type brasa.Plugin
return {
  components = {
    sprite = {
      source = of_entity("any", "sprite"),
      layer = of_entity("string", "layer"),
      tint = of_entity("any", "tint"),
      opacity = of_entity("f64", "opacity"),
      blend = of_entity("string", "blend"),
      visible = of_entity("bool", "visible"),
      scale_x = of_entity("f64", "scale_x"),
      scale_y = of_entity("f64", "scale_y"),
    },
    shape = { form = "u8", w = "f32", h = "f32", radius = "f32", outline = "f32", color = "any" },
    text = { value = "string", font = "string", size = "f32", align = "u8", wrap = "f32", color = "any" },
    camera = { zoom = of_camera("zoom"), angle = of_camera("angle"), smoothing = of_camera("smoothing") },
  },
  config = {
    defaults = {
      shape = { w = 16, h = 16, radius = 8, color = "#fff" },
      text = { font = "sans", size = 14, color = "#fff" },
    },
    enums = {
      shape = { form = { rect = RECT, circle = CIRCLE, line = LINE } },
      text = { align = { center = 0, left = 1, right = 2 } },
    },
    shorthands = { shape = { size = { "w", "h" } } },
    validations = {
      shape = {
        color = function(value) color.parts(value, "'shape.color'") end,
        form = function(form)
          if form > LINE then mistake.wrong("'shape.form'", '"rect", "circle" or "line"', form) end
        end,
      },
      text = { color = function(value) color.parts(value, "'text.color'") end, ["font size"] = gfx.font },
    },
    hooks = {
      shape = { add = choose_painter, remove = choose_painter },
      text = { add = choose_painter, remove = choose_painter },
      sprite = {
        remove = function(entity, _, dying)
          if not dying then entity.sprite = false end
        end,
      },
      camera = {
        add = function(entity) entity.scene.camera:follow(entity) end,
        remove = function(entity)
          if entity.scene.camera.target == entity then entity.scene.camera:follow(nil) end
        end,
      },
    },
  },
}
