// The sky. Places are in heights of the view, from the middle of its top edge.
#define PREMULTIPLIED
uniform vec3 colors[8], daylight, sun_color, cloud_color;
uniform int color_count;
uniform vec2 sun, moon, panorama_size;
uniform float horizon, parallax, stars, clouds, discs, drift;
uniform float alpha; // 0 keeps it out of the lighting
uniform sampler2D noise, panorama;

vec3 random(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell) + 32768);
  uint mixed = bits.x * 0x9e3779b1u ^ bits.y * 0x85ebca77u;
  mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6du;
  mixed = (mixed ^ mixed >> 13) * 0x297a2d39u;
  return vec3(uvec3(mixed >> 22, mixed >> 12, mixed >> 2) & 1023u) / 1023.0;
}

vec3 gradient(float down) {
  float place = clamp(down, 0.0, 1.0) * float(color_count - 1);
  vec3 color = colors[0];
  for (int stop = 1; stop < 8; stop++) color = mix(color, colors[stop], clamp(place - float(stop - 1), 0.0, 1.0));
  return color;
}

float starlight(vec2 place, float pixel) {
  const float CELLS = 22.0;
  vec2 cell = floor(place * CELLS);
  vec3 star = random(cell);
  float away = length(place - (cell + 0.1 + star.xy * 0.8) / CELLS), size = max(0.0028, pixel * 1.1);
  float twinkle = 0.8 + 0.2 * sin(TIME * (1.5 + star.x * 3.0) + star.y * 40.0);
  return max(1.0 - away / size, 0.0) * star.z * star.z * star.z * 1.6 * twinkle;
}

float disc(vec2 from_centre, float radius, float pixel) {
  return clamp((radius - length(from_centre)) / pixel + 0.5, 0.0, 1.0);
}

vec4 shade(vec2 uv) {
  float pixel = 1.0 / (VIEW_SIZE.y * PIXEL_SCALE);
  vec2 travel = (CAMERA - VIEW_SIZE * 0.5) * parallax;
  vec2 place = vec2((uv.x - 0.5) * VIEW_SIZE.x / VIEW_SIZE.y, uv.y + travel.y / VIEW_SIZE.y);
  vec2 moved = place + vec2(travel.x / VIEW_SIZE.y, 0.0), stretch = vec2(VIEW_SIZE.x / VIEW_SIZE.y, horizon);
  float down = place.y / horizon, risen = 1.0 - smoothstep(1.0, 1.12, down);
  vec3 color = gradient(down);

  vec2 from_sun = place - sun * stretch, from_moon = place - moon * stretch;
  vec3 halo = discs * sun_color / (1.0 + dot(from_sun, from_sun) * 45.0);
  color += halo * 0.5 * (1.1 - color);
  if (discs > 0.0 && sun.y < 1.4) color = mix(color, sun_color * 0.75 + 0.55, disc(from_sun, 0.045, pixel) * risen);
  float full_moon = 0.0;
  if (discs > 0.0 && moon.y < 1.4) {
    full_moon = disc(from_moon, 0.036, pixel);
    color += vec3(0.1, 0.12, 0.16) * stars / (1.0 + dot(from_moon, from_moon) * 160.0);
    float crescent = full_moon * (1.0 - disc(from_moon - vec2(0.016, -0.009), 0.031, pixel));
    color = mix(color, vec3(0.95, 0.97, 1.0), crescent * risen);
  }
  if (stars > 0.0) color += stars * starlight(moved, pixel) * (1.0 - full_moon) * clamp(1.6 - 1.6 * down, 0.0, 1.0);

  if (clouds > 0.0 && down < 1.0) {
    vec2 layer = vec2(moved.x + travel.x / VIEW_SIZE.y + drift, place.y * 3.6) * 0.42;
    float thick = textureLod(noise, layer, 0.0).r * 0.78;
    thick += textureLod(noise, layer * vec2(3.7, 2.9) + drift * 0.4, 0.0).r * 0.22;
    float cloud = smoothstep(0.0, 0.22, thick - mix(0.78, 0.15, clouds)) * min(clouds * 20.0, 1.0);
    vec3 lit = mix(cloud_color, color * 0.8, smoothstep(0.6, 1.3, thick + clouds * 0.3)) + halo * 0.3;
    color = mix(color, lit, cloud * 0.85 * (1.0 - smoothstep(0.55, 1.0, down)));
  }

  // A panorama is as high as the view, and repeats sideways.
  if (panorama_size.y > 0.0) {
    vec2 texel = vec2(uv.x * VIEW_SIZE.x + travel.x, place.y * VIEW_SIZE.y) / VIEW_SIZE.y * panorama_size.y;
    texel.y = clamp(texel.y, 0.5, panorama_size.y - 0.5);
    vec4 painted = textureLod(panorama, texel / panorama_size, 0.0);
    color = color * (1.0 - painted.a) + painted.rgb * daylight;
  }

  // A little noise breaks up the bands of a slow gradient, and rounds away on a flat colour.
  float grain = fract(dot(floor(SCREEN * PIXEL_SCALE), vec2(0.7548777, 0.5698403))) - 0.5;
  return vec4(max(color + grain * 0.7 / 255.0, 0.0), alpha);
}
