// Turns one record (host/gfx/layers.h) into the four corners of a triangle strip.
layout(location = 0) in vec2 origin;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 texels;
layout(location = 3) in vec4 color;
layout(location = 4) in float form;

const int FORM_SOLID = 1, FORM_ROUND = 2, FORM_TRIANGLE = 4, FORM_TURNED = 8;

uniform vec2 texel_size;

#if TEXTURED
FLAT_SMOOTH out vec2 coordinates;
#endif
#if LINEAR
flat out vec4 limits;
#endif
#if TINT
flat out vec4 tint;
#endif
#if ROUND
FLAT_SMOOTH out vec2 from_centre; // in pixels
flat out vec2 radii;              // outer and inner, each moved out by half a pixel of smoothing
#endif

bool is(int bit) { return (int(form) & bit) != 0; }

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 across = vector_to_device(axes.xy), down = vector_to_device(axes.zw);
  vec2 size = vec2(length(across), length(down));

#if ROUND
  from_centre = vec2(0.0);
  radii = vec2(1.0, -1.0);
  if (is(FORM_ROUND)) {
    corner += (corner - 0.5) / size;
    float radius = min(size.x, size.y) * 0.5;
    from_centre = (corner * 2.0 - 1.0) * radius;
    radii = vec2(radius + 0.5, texels.x > 0.0 ? radius * texels.x / 65535.0 - 0.5 : -1.0);
  }
#endif

  // An upright rectangle is moved to whole pixels. That keeps pixel art crisp, makes neighbours meet, and leaves every
  // sample well inside its texels.
  vec2 device = point_to_device(origin) + across * corner.x + down * corner.y;
  bool snapped = is_upright(across, down) && !is(FORM_ROUND) && (LINEAR == 0 || is(FORM_SOLID));
  if (snapped) device = snap(device);
  if (is(FORM_TRIANGLE)) device = point_to_device(gl_VertexID == 0 ? origin : gl_VertexID == 1 ? axes.xy : axes.zw);
  gl_Position = device_to_clip(device);

#if TEXTURED
  vec4 box = is(FORM_SOLID) ? vec4(0.5) : texels;
#if LINEAR
  limits = (is(FORM_SOLID) ? box : box + vec4(0.5, 0.5, -0.5, -0.5)) * texel_size.xyxy;
#else
  // The rasteriser may cover a pixel whose centre lies a hair outside a slanted edge.
  if (!snapped) corner -= (corner - 0.5) / max(size * 16.0, 1.0);
#endif
  coordinates = mix(box.xy, box.zw, is(FORM_TURNED) ? vec2(1.0 - corner.y, corner.x) : corner) * texel_size;
#endif
#if TINT
  tint = color;
#endif
}
