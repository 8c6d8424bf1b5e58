// SMAA's third pass: each pixel mixes with its neighbours along whichever axis has the greater weight.
#define PREMULTIPLIED
uniform sampler2D weights;

vec4 weights_at(ivec2 pixel) {
  return any(greaterThanEqual(pixel, ivec2(IMAGE_SIZE))) ? vec4(0.0) : texelFetch(weights, pixel, 0);
}

vec4 shade(vec2 uv) {
  ivec2 pixel = ivec2(uv * IMAGE_SIZE);
  vec4 own = weights_at(pixel);
  vec2 across = vec2(own.b, weights_at(pixel + ivec2(1, 0)).a), down = vec2(own.r, weights_at(pixel + ivec2(0, 1)).g);
  bool sideways = max(across.x, across.y) > max(down.x, down.y);
  vec2 taken = sideways ? across : down, texel = (sideways ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) / IMAGE_SIZE;
  float share = taken.y / max(taken.x + taken.y, 1e-6);
  return mix(image(uv - texel * taken.x), image(uv + texel * taken.y), share);
}
