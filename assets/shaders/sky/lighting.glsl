// Multiplies the world by the map of light, which covers the screen. The sky has no alpha and is left as it is.
#define PREMULTIPLIED
uniform sampler2D light;

vec4 shade(vec2 uv) {
  vec4 world = texelFetch(brasa_behind, ivec2(brasa_device), 0); // unlike behind(), exact however far out
  return vec4(world.rgb * mix(vec3(1.0), textureLod(light, SCREEN / SCREEN_SIZE, 0.0).rgb, min(world.a, 1.0)), 1.0);
}
