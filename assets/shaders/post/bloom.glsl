// What the first and last passes of bloom share.
#define PREMULTIPLIED
uniform float threshold, softness;

// The part of a colour that glows. White keeps its full strength whatever the threshold.
vec3 bright(vec4 stored) {
  vec3 color = min(stored.rgb, 64.0);
  float level = max(color.r, max(color.g, color.b));
  float knee = clamp(level - threshold + softness, 0.0, 2.0 * softness);
  float excess = max(knee * knee / (4.0 * softness + 1e-5), level - threshold);
  return color * excess / (max(level, 1e-4) * max(1.0 - threshold, 0.25));
}
