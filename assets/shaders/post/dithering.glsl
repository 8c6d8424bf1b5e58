// Rounds each part of a colour to one of a few levels, up or down by an 8x8 Bayer pattern.
#define PREMULTIPLIED
uniform float levels, size;

float bayer(ivec2 cell) {
  int rank = 0;
  for (int bit = 0; bit < 3; bit++) rank = rank << 2 | ((cell.x ^ cell.y) >> bit & 1) << 1 | cell.y >> bit & 1;
  return (float(rank) + 0.5) / 64.0;
}

vec4 shade(vec2 uv) {
  float side = max(size * PIXEL_SCALE, 1.0), steps = levels - 1.0;
  vec2 cell = floor(uv * IMAGE_SIZE / side);
  vec4 color = image((floor((cell + 0.5) * side) + 0.5) / IMAGE_SIZE);
  // Half floats hold a byte's value only nearly, which must not be taken for a shade between two levels.
  vec3 exact = min(color.rgb, 1.0) * steps, nearest = floor(exact + 0.5);
  exact = mix(exact, nearest, vec3(lessThan(abs(exact - nearest), exact / 1000.0)));
  return vec4(floor(exact + bayer(ivec2(cell))) / steps, color.a);
}
