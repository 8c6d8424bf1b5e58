-- The built-in post effects: their names in order, and each under its name.

local components = require("brasa.components")
local render = require("brasa.host.render")
local shader_of = require("brasa.shaders").built_in

local bloom, dithering = components.handle("bloom"), components.handle("dithering")
local smaa, tone_mapping = components.handle("smaa"), components.handle("tone_mapping")

local effects = { "bloom", "tone_mapping", "smaa", "dithering" }

---The glow is made of the levels between these heights, so that it looks the same in a window of any size.
local FINEST, COARSEST = 400, 16
local NAMES, levels = {}, {}
for level = 1, 16 do
  NAMES[level] = "bloom " .. level
end

local function with_threshold(name, slot)
  local shader = shader_of(name, "post/bloom")
  shader:set("threshold", bloom.threshold[slot])
  shader:set("softness", bloom.softness[slot])
  return shader
end

effects.bloom = {
  hdr = true,
  ---@param frame brasa.EffectFrame
  apply = function(frame, source, target, entity)
    local slot, _, _, height = entity:get_slot(), render.picture()
    local bright, count = with_threshold("post/bloom_bright", slot), 1
    levels[1] = frame.canvas(NAMES[1], 2, true)
    frame.pass(bright, source, levels[1])
    while height / 2 ^ count > COARSEST do
      count = count + 1
      levels[count] = frame.canvas(NAMES[count], 2 ^ count, true)
      frame.pass(shader_of("post/bloom_blur"), levels[count - 1], levels[count])
    end
    while count > 1 and height / 2 ^ (count - 1) <= FINEST do
      frame.pass(shader_of("post/bloom_blur"), levels[count], levels[count - 1], bloom.spread[slot])
      count = count - 1
    end
    local add = with_threshold("post/bloom_add", slot)
    add:set("glow", levels[count])
    add:set("intensity", bloom.intensity[slot])
    frame.pass(add, source, target)
  end,
}

effects.tone_mapping = {
  hdr = true,
  ---@param frame brasa.EffectFrame
  apply = function(frame, source, target, entity)
    local shader, slot = shader_of("post/tone_mapping"), entity:get_slot()
    shader:set("exposure", tone_mapping.exposure[slot])
    shader:set("curve", tone_mapping.curve[slot])
    frame.pass(shader, source, target)
  end,
}

effects.smaa = {
  ---@param frame brasa.EffectFrame
  apply = function(frame, source, target, entity)
    local find, weigh, blend =
      shader_of("post/smaa_edges"), shader_of("post/smaa_weights"), shader_of("post/smaa_blend")
    local edges, weights, slot = frame.canvas("smaa edges"), frame.canvas("smaa weights"), entity:get_slot()
    find:set("picture", source)
    find:set("threshold", smaa.threshold[slot])
    frame.pass(find, source, edges)
    weigh:set("edges", edges)
    weigh:set("rounding", smaa.rounding[slot])
    frame.pass(weigh, edges, weights)
    blend:set("weights", weights)
    frame.pass(blend, source, target)
  end,
}

effects.dithering = {
  hdr = true,
  ---@param frame brasa.EffectFrame
  apply = function(frame, source, target, entity)
    local shader, slot = shader_of("post/dithering"), entity:get_slot()
    shader:set("levels", dithering.levels[slot])
    shader:set("size", dithering.size[slot])
    frame.pass(shader, source, target)
  end,
}

return effects
