// Ground. `uv.y` is the depth under its surface.
uniform vec4 color, deep_color, top_color;
uniform float top, fade;

vec4 shade(vec2 uv) {
  float pixel = fwidth(uv.y);
  vec4 soil = mix(color, deep_color, min(uv.y / fade, 1.0));
  vec4 ground = top > 0.0 ? mix(top_color, soil, clamp((uv.y - top) / pixel + 0.5, 0.0, 1.0)) : soil;
  return vec4(ground.rgb, ground.a * clamp(uv.y / pixel + 0.5, 0.0, 1.0));
}
