out vec4 brasa_pixel;

void main() {
  vec4 brasa_shaded = shade(brasa_uv);
#ifndef PREMULTIPLIED
  brasa_shaded = vec4(max(brasa_shaded.rgb, 0.0), 1.0) * clamp(brasa_shaded.a, 0.0, 1.0);
#endif
  float brasa_reach = length(brasa_uv * 2.0 - 1.0) * brasa_form.z;
  float brasa_inside = min(brasa_form.z + 0.5 - brasa_reach, brasa_reach - brasa_form.w);
  brasa_pixel = brasa_shaded * brasa_tint * (brasa_form.z > 0.0 ? clamp(brasa_inside, 0.0, 1.0) : 1.0);
}
