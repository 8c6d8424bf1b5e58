// Water: what lies behind it, bent and dimmed by depth, under a mirror image of what lies above. `uv.y` is the depth.
#define PREMULTIPLIED
uniform vec4 color, surface_color;
uniform float level, clarity, reflection, sway, time;

vec4 shade(vec2 uv) {
  float depth = max(uv.y, 0.0), pixel = fwidth(uv.y);
  vec2 here = POSITION;
  float wobble = sway * (sin(depth * 0.5 - time * 2.6 + sin(uv.x * 0.03 + time)) + sin(depth * 0.17 + time * 1.3));
  vec4 seen = behind(here + vec2(wobble * 0.3 * min(depth / 20.0, 1.0), 0.0));
  seen = mix(seen, vec4(color.rgb, 1.0), color.a * (1.0 - 0.75 * exp(-depth / clarity)));

  // A ripple tilts the mirror, so the image is taken from as far above the curve as this lies under the level.
  float above = here.y - level, tilt = above - depth;
  vec2 source = vec2(here.x + wobble * (0.4 + depth * 0.02) + tilt * 2.0, level - max(above, 0.0) - 2.0);
  float in_view = clamp((point_to_device(source).y - brasa_frame[2].y) / PIXEL_SCALE / 40.0, 0.0, 1.0);
  seen = mix(seen, behind(source), reflection * exp(-depth / clarity) * in_view);

  float line = surface_color.a * (1.0 - smoothstep(1.0, 1.0 + pixel, depth));
  return mix(seen, vec4(surface_color.rgb, 1.0), line) * clamp(uv.y / pixel + 0.5, 0.0, 1.0);
}
