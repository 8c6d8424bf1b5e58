// Halves or doubles the picture, smoothly enough that what moves does not shimmer.
#define PREMULTIPLIED

vec4 shade(vec2 uv) {
  vec2 reach = 0.75 / IMAGE_SIZE, other = vec2(reach.x, -reach.y);
  return (image(uv - reach) + image(uv + reach) + image(uv - other) + image(uv + other)) * 0.25;
}
