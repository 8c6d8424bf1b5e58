// Brings light of any strength into what a display can show.
#define PREMULTIPLIED
uniform float exposure;
uniform int curve;

const int SOFT = 0, REINHARD = 1;
const float GAMMA = 2.2, SHOULDER = 0.7;

// Art keeps its colours up to the shoulder. Past it each part bends towards 1, so fire goes through yellow to white.
vec3 soft(vec3 light) {
  vec3 over = max(light - SHOULDER, 0.0);
  return min(light, SHOULDER) + over * (1.0 - SHOULDER) / (over + 1.0 - SHOULDER);
}

// Narkowicz's fit of the ACES curve.
vec3 filmic(vec3 light) { return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14); }

vec4 shade(vec2 uv) {
  vec4 color = image(uv);
  vec3 light = pow(clamp(color.rgb, 0.0, 1000.0), vec3(GAMMA)) * exposure;
  light = curve == SOFT ? soft(light) : curve == REINHARD ? light / (1.0 + light) : filmic(light);
  return vec4(pow(min(light, 1.0), vec3(1.0 / GAMMA)), color.a);
}
