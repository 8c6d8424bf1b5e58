// Adds the glow that spills onto darker places, so that a bright sky is not washed out. It follows bloom.glsl.
uniform sampler2D glow;
uniform float intensity;

vec4 shade(vec2 uv) {
  vec4 color = image(uv);
  vec3 spill = max(textureLod(glow, uv, 0.0).rgb - bright(color), 0.0) * intensity;
  // A halo levels off, and so never outshines the rim of what it surrounds.
  return vec4(color.rgb + spill / (1.0 + spill) * (1.0 - min(color.rgb, 1.0)), color.a);
}
