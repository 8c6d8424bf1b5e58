// Fog, which thickens below a height or away from a point.
#define PREMULTIPLIED
uniform bool by_height, exponential, around_camera;
uniform vec2 origin, drift;
uniform float start, depth, unevenness, noise_size;
uniform sampler2D noise;

vec4 shade(vec2 uv) {
  vec2 point = POSITION, size = noise_size * vec2(4.0, by_height ? 1.6 : 4.0);
  float wisps = textureLod(noise, (point - drift) / size, 0.0).r * 0.65 +
                textureLod(noise, (point - drift * 1.7) / size * 2.3 + 0.37, 0.0).r * 0.35;
  wisps = clamp((wisps - 0.5) * 3.0, -1.0, 1.0) * unevenness;
  float away = by_height ? point.y - origin.y : distance(point, around_camera ? CAMERA : origin);
  float inside = max((away - start) / depth + wisps * 0.5, 0.0);
  // Where linear fog is complete, exponential fog has reached 95%.
  float thickness = exponential ? 1.0 - exp(-3.0 * inside) : min(inside, 1.0);
  // Uneven fog also has no sharp beginning, and thinner patches further in.
  thickness *= mix(1.0, smoothstep(0.0, 0.5, inside), min(unevenness * 4.0, 1.0));
  return vec4(thickness * (1.0 + 0.4 * (wisps - unevenness) * 0.5));
}
