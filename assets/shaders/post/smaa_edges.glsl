// SMAA's first pass. Red marks an edge on a pixel's left, and green one on its top.
#define PREMULTIPLIED
uniform sampler2D picture;
uniform float threshold;

vec3 color_at(ivec2 pixel) { return min(texelFetch(picture, clamp(pixel, ivec2(0), ivec2(IMAGE_SIZE) - 1), 0).rgb, 1.0); }

float contrast(vec3 first, vec3 second) {
  vec3 gap = abs(first - second);
  return max(gap.r, max(gap.g, gap.b));
}

vec4 shade(vec2 uv) {
  ivec2 pixel = ivec2(uv * IMAGE_SIZE), across = ivec2(1, 0), down = ivec2(0, 1);
  vec3 here = color_at(pixel), left = color_at(pixel - across), above = color_at(pixel - down);
  vec2 own = vec2(contrast(here, left), contrast(here, above)), edges = step(threshold, own);
  if (edges == vec2(0.0)) return vec4(0.0);
  // The eye does not see an edge beside one that is twice as strong.
  vec2 next = vec2(contrast(here, color_at(pixel + across)), contrast(here, color_at(pixel + down)));
  vec2 earlier = vec2(contrast(left, color_at(pixel - 2 * across)), contrast(above, color_at(pixel - 2 * down)));
  vec2 strongest = max(own, max(next, earlier));
  return vec4(edges * step(max(strongest.x, strongest.y), 2.0 * own), 0.0, 0.0);
}
