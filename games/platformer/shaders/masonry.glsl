// Courses of stone under a mossy top, cut to a ramp if `slope` is 1 or -1. With `haze` they stand further back.
uniform vec2 size;
uniform float slope, haze;

vec4 shade(vec2 uv) {
  vec2 here = uv * size, place = here / vec2(40.0, 22.0);
  float depth = here.y - size.y * abs(slope) * (slope > 0.0 ? 1.0 - uv.x : uv.x), pixel = fwidth(depth);
  place.x += floor(place.y) * 0.43;
  vec2 inside = fract(place) * vec2(40.0, 22.0);
  float luck = fract(sin(dot(floor(place), vec2(12.99, 78.23))) * 4375.85);

  vec3 stone = mix(vec3(0.27, 0.22, 0.37), vec3(0.41, 0.33, 0.46), luck);
  stone += vec3(0.13, 0.08, 0.05) * (1.0 - smoothstep(2.5, 4.0, min(inside.y, 42.0 - inside.x)));
  stone *= mix(0.55, 1.0, smoothstep(1.0, 2.0, min(inside.x, inside.y))) * mix(1.1, 0.6, min(depth / 260.0, 1.0));

  float moss = 5.0 + abs(sin(here.x * 0.17)) * 3.0 + max(sin(here.x * 0.045 + size.x), 0.0) * 5.0;
  vec3 green = mix(vec3(0.85, 0.85, 0.45), vec3(0.22, 0.5, 0.37), smoothstep(0.0, 4.5, depth));
  vec3 color = mix(green, stone, haze > 0.0 ? 1.0 : smoothstep(moss, moss + pixel, depth));
  return vec4(mix(color, vec3(0.24, 0.19, 0.4), haze), clamp(depth / pixel + 0.5, 0.0, 1.0));
}
