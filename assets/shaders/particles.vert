// Turns one particle (host/particles/emitter.h) into the four corners of a triangle strip.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 velocity;
layout(location = 2) in float age;
layout(location = 3) in float pace;
layout(location = 4) in float chance;

uniform float sizes[8];
uniform vec4 colors[8];
uniform vec4 style[6];
#define STOPS style[0].xy
#define LAG style[0].z
#define STRETCH style[0].w
#define SPIN style[1].xy
#define VARIATION style[1].z
#define TURNED (style[1].w > 0.5)
#define QUAD style[2]
#define TEXEL style[3].xy
#define TEXELS style[4]
#define TINT style[5]

const float OLDEST = 0.9999;

FLAT_SMOOTH out vec2 coordinates;
flat out vec4 tint;
#if CLAMPED
flat out vec4 limits;
#endif

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), place = min(age, 1.0) * (STOPS - 1.0);
  ivec2 stop = ivec2(place), next = min(stop + 1, ivec2(STOPS) - 1);
  float size = mix(sizes[stop.x], sizes[next.x], fract(place.x));
  vec4 color = mix(colors[stop.y], colors[next.y], fract(place.y));
  tint = vec4(color.rgb, 1.0) * color.a * TINT;

  vec2 centre = position, facing = vec2(1.0, 0.0);
  float streak = 0.0;
#if VARIED
  size *= 1.0 - VARIATION * chance;
  // Those that spin start at any angle.
  float angle = SPIN == vec2(0.0) ? 0.0 : fract(chance * 4096.0) * 6.2831853 + mix(SPIN.x, SPIN.y, fract(chance * 64.0)) * age / pace;
  facing = vec2(cos(angle), sin(angle));
#endif
#if MOVING
  if (age > 0.0) centre -= velocity * LAG;
  float speed = length(velocity);
  if (STRETCH > 0.0 && speed > 1e-6) facing = velocity / speed;
  streak = speed * STRETCH;
#endif
  vec2 offset = (QUAD.xy + QUAD.zw * corner) * vec2(size + streak, size);
  vec2 device = point_to_device(centre + facing * offset.x + vec2(-facing.y, facing.x) * offset.y);
  gl_Position = age < OLDEST ? device_to_clip(device) : vec4(0.0, 0.0, 0.0, 1.0);

#if LOOK == 3
  // The rasteriser may cover a pixel whose centre lies a hair outside the edge.
  corner -= (corner - 0.5) / max(size * length(view[0].xy) * 16.0, 1.0);
  coordinates = mix(TEXELS.xy, TEXELS.zw, TURNED ? vec2(1.0 - corner.y, corner.x) : corner);
#else
  coordinates = corner * 2.0 - 1.0;
#endif
#if CLAMPED
  limits = TEXELS + vec4(TEXEL, -TEXEL) * 0.5;
#endif
}
