-- The built-in post effects: their names in order, and each under its name.

local components = require("brasa.components")
local shader_of = require("brasa.shaders").built_in

local bloom, smaa = components.handle("bloom"), components.handle("smaa")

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
    local slot, _, height = entity:get_slot(), frame:size()
    local bright, count = with_threshold("post/bloom_bright", slot), 1
    levels[1] = frame:canvas(NAMES[1], 2, true)
    frame:pass(bright, source, levels[1])
    while height / 2 ^ count > COARSEST do
      count = count + 1
      levels[count] = frame:canvas(NAMES[count], 2 ^ count, true)
      frame:pass(shader_of("post/bloom_blur"), levels[count - 1], levels[count])
    end
    while count > 1 and height / 2 ^ (count - 1) <= FINEST do
      frame:pass(shader_of("post/bloom_blur"), levels[count], levels[count - 1], bloom.spread[slot])
      count = count - 1
    end
    local add = with_threshold("post/bloom_add", slot)
    add:set("glow", levels[count])
    add:set("intensity", bloom.intensity[slot])
    frame:pass(add, source, target)
  end,
}

---An effect of one pass, whose uniforms are its component's fields.
---@param name string
---@param uniforms string[]
---@return brasa.Effect
local function one_pass(name, uniforms)
  local arrays, path = components.handle(name), "post/" .. name
  return {
    hdr = true,
    apply = function(frame, source, target, entity)
      local shader = shader_of(path)
      for index = 1, #uniforms do
        shader:set(uniforms[index], arrays[uniforms[index]][entity:get_slot()])
      end
      frame:pass(shader, source, target)
    end,
  }
end

effects.tone_mapping = one_pass("tone_mapping", { "exposure", "curve" })
effects.dithering = one_pass("dithering", { "levels", "size" })

effects.smaa = {
  ---@param frame brasa.EffectFrame
  apply = function(frame, source, target, entity)
    local find, weigh, blend =
      shader_of("post/smaa_edges"), shader_of("post/smaa_weights"), shader_of("post/smaa_blend")
    local edges, weights, slot = frame:canvas("smaa edges"), frame:canvas("smaa weights"), entity:get_slot()
    find:set("picture", source)
    find:set("threshold", smaa.threshold[slot])
    frame:pass(find, source, edges)
    weigh:set("edges", edges)
    weigh:set("rounding", smaa.rounding[slot])
    frame:pass(weigh, edges, weights)
    blend:set("weights", weights)
    frame:pass(blend, source, target)
  end,
}

return effects
