// The lighthouse's beam, which widens and fades from left to right.
vec4 shade(vec2 uv) {
  float across = abs(uv.y * 2.0 - 1.0) / (0.1 + uv.x * 0.9);
  return vec4(vec3(1.0), (1.0 - smoothstep(0.3, 1.0, across)) * pow(1.0 - uv.x, 1.5) * 0.8);
}
