// Brings light of any strength into what a display can show.
#define PREMULTIPLIED
uniform float exposure;
uniform int curve;

const int SOFT = 0, REINHARD = 1;
const float GAMMA = 2.2, SHOULDER = 0.7;

// Art keeps its colours up to the shoulder. Past it the brightest part bends towards 1, and the hue towards white.
vec3 soft(vec3 light) {
  float peak = max(light.r, max(light.g, light.b)), over = max(peak - SHOULDER, 0.0);
  float kept = min(peak, SHOULDER) + over * (1.0 - SHOULDER) / (over + 1.0 - SHOULDER);
  return mix(light * kept / max(peak, 1e-6), vec3(kept), 1.0 - 1.0 / (1.0 + 0.1 * (peak - kept)));
}

// Narkowicz's fit of the ACES curve.
vec3 filmic(vec3 light) { return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14); }

vec4 shade(vec2 uv) {
  vec4 color = image(uv);
  vec3 light = pow(clamp(color.rgb, 0.0, 1000.0), vec3(GAMMA)) * exposure;
  light = curve == SOFT ? soft(light) : curve == REINHARD ? light / (1.0 + light) : filmic(light);
  return vec4(pow(min(light, 1.0), vec3(1.0 / GAMMA)), color.a);
}
