// One point light in the map of light. The drawing colour is a quarter of its strength.
#define PREMULTIPLIED

vec4 shade(vec2 uv) {
  float reach = min(length(uv * 2.0 - 1.0), 1.0), inside = 1.0 - reach * reach;
  return vec4(4.0 * inside * inside / (1.0 + 2.0 * reach * reach));
}
