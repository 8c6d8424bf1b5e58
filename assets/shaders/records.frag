#if TEXTURED
uniform sampler2D page;
FLAT_SMOOTH in vec2 coordinates;
#endif
#if LINEAR
flat in vec4 limits;
#endif
#if TINT
flat in vec4 tint;
#endif
#if ROUND
FLAT_SMOOTH in vec2 from_centre;
flat in vec2 radii;
#endif

out vec4 pixel;

void main() {
#if LINEAR
  pixel = texture(page, clamp(coordinates, limits.xy, limits.zw));
#elif TEXTURED
  pixel = texture(page, coordinates);
#else
  pixel = vec4(1.0);
#endif
#if TINT
  pixel *= tint;
#endif
#if ROUND
  float reach = length(from_centre);
  pixel *= clamp(min(radii.x - reach, reach - radii.y), 0.0, 1.0);
#if REPLACE
  if (reach > radii.x || reach < radii.y) discard;
#endif
#endif
}
