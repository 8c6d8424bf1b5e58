// Turf with a sunlit rim, over layered earth with pebbles in it. `uv.y` is the depth under the surface.
uniform vec3 color, deep_color, top_color;
uniform float top, fade;

float scatter(vec2 cell) { return fract(sin(dot(cell, vec2(12.99, 78.23))) * 4375.85); }

vec4 shade(vec2 uv) {
  float pixel = fwidth(uv.y), depth = uv.y + sin(uv.x * 0.021) * 7.0 + sin(uv.x * 0.057) * 3.0;
  vec3 ground = mix(color, deep_color, min((floor(depth / 46.0) * 46.0 * 0.6 + depth * 0.4) / fade, 1.0));

  vec2 place = POSITION / vec2(44.0, 30.0);
  float luck = scatter(mod(floor(place), 64.0));
  vec2 offset = fract(place) - 0.3 - 0.4 * fract(luck * vec2(7.0, 13.0));
  ground *= 1.0 + 0.35 * step(0.62, luck) * smoothstep(0.0, 0.03, luck * luck * 0.2 - length(offset));

  float turf = top + abs(sin(uv.x * 0.19)) * 4.0 + sin(uv.x * 0.07) * 2.0;
  ground *= 0.7 + 0.3 * smoothstep(turf + 4.0, turf + 4.0 + pixel, uv.y);
  vec3 grass = mix(vec3(0.85, 0.85, 0.45), top_color * (1.25 - uv.y / top * 0.5), smoothstep(0.0, 4.5, uv.y));
  return vec4(mix(grass, ground, smoothstep(turf, turf + pixel, uv.y)), clamp(uv.y / pixel + 0.5, 0.0, 1.0));
}
