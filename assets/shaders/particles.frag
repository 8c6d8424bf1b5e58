// LOOK is 0 for a soft spot, 1 for a disc, 2 for a square and 3 for an image.
uniform sampler2D page;

FLAT_SMOOTH in vec2 coordinates;
flat in vec4 tint;
#if CLAMPED
flat in vec4 limits;
#endif

out vec4 pixel;

void main() {
#if CLAMPED
  pixel = texture(page, clamp(coordinates, limits.xy, limits.zw)) * tint;
#elif LOOK == 3
  pixel = texture(page, coordinates) * tint;
#elif LOOK == 2
  pixel = tint;
#elif LOOK == 1
  pixel = tint * clamp((1.0 - length(coordinates)) / length(vec2(dFdx(coordinates.y), dFdy(coordinates.y))) + 0.25, 0.0, 1.0);
#else
  float inside = max(1.0 - dot(coordinates, coordinates), 0.0);
  pixel = tint * inside * inside;
#endif
}
