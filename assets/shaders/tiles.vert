// One corner of a tile (host/map/mesh.h).
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 texels;
layout(location = 3) in vec4 color;
layout(location = 4) in float upright;

uniform vec2 texel_size;
uniform vec4 layer_tint;
uniform float snapping;

#if TEXTURED
FLAT_SMOOTH out vec2 coordinates;
#endif
#if CLAMPED
flat out vec4 limits;
#endif
#if TINT
flat out vec4 tint;
#endif

void main() {
  vec2 device = point_to_device(position);
  gl_Position = device_to_clip(snapping * upright > 0.5 ? snap(device) : device);
#if TEXTURED
  coordinates = texel * texel_size;
#endif
#if CLAMPED
  limits = (texels + vec4(0.5, 0.5, -0.5, -0.5)) * texel_size.xyxy;
#endif
#if TINT
  tint = color * layer_tint;
#endif
}
