#if TEXTURED
uniform sampler2D page;
FLAT_SMOOTH in vec2 coordinates;
#endif
#if CLAMPED
flat in vec4 limits;
#endif
#if TINT
flat in vec4 tint;
#endif

out vec4 pixel;

void main() {
#if CLAMPED
  pixel = texture(page, clamp(coordinates, limits.xy, limits.zw));
#elif TEXTURED
  pixel = texture(page, coordinates);
#else
  pixel = vec4(1.0);
#endif
#if TINT
  pixel *= tint;
#endif
}
