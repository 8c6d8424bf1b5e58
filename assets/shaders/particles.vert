// Turns a group of four particles (host/particles/emitter.h) into four corners each.
layout(location = 0) in vec4 first_positions;
layout(location = 1) in vec4 last_positions;
layout(location = 2) in vec4 first_velocities;
layout(location = 3) in vec4 last_velocities;
layout(location = 4) in vec4 ages;
layout(location = 6) in vec4 paces;
layout(location = 8) in vec4 chances;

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
#define LENGTH int(style[3].z)
#define TEXELS style[4]
#define TINT style[5]

const float OLDEST = 0.9999;

FLAT_SMOOTH out vec2 coordinates;
flat out vec4 tint;
#if CLAMPED
flat out vec4 limits;
#endif

vec2 own_half(vec4 first, vec4 last) {
  vec4 pair = (gl_VertexID & 8) == 0 ? first : last;
  return (gl_VertexID & 4) == 0 ? pair.xy : pair.zw;
}

float own_part(vec4 parts) { return own_half(parts.xxyy, parts.zzww).x; }

void main() {
  float age = gl_InstanceID * 4 + (gl_VertexID >> 2) < LENGTH ? own_part(ages) : 1.0;
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1), place = min(age, 1.0) * (STOPS - 1.0);
  ivec2 stop = ivec2(place), next = min(stop + 1, ivec2(STOPS) - 1);
  float size = mix(sizes[stop.x], sizes[next.x], fract(place.x));
  vec4 color = mix(colors[stop.y], colors[next.y], fract(place.y));
  tint = vec4(color.rgb, 1.0) * color.a * TINT;

  vec2 centre = own_half(first_positions, last_positions), facing = vec2(1.0, 0.0);
  float streak = 0.0;
#if VARIED
  float chance = own_part(chances), pace = own_part(paces);
  size *= 1.0 - VARIATION * chance;
  // Those that spin start at any angle.
  float angle = SPIN == vec2(0.0) ? 0.0 : fract(chance * 4096.0) * 6.2831853 + mix(SPIN.x, SPIN.y, fract(chance * 64.0)) * age / pace;
  facing = vec2(cos(angle), sin(angle));
#endif
#if MOVING
  vec2 velocity = own_half(first_velocities, last_velocities);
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
