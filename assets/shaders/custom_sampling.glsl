// These follow a game's text, so that it can define PREMULTIPLIED.
vec4 brasa_given(vec4 stored) {
#ifdef PREMULTIPLIED
  return stored;
#else
  return stored.a > 0.0 ? vec4(stored.rgb / stored.a, stored.a) : stored;
#endif
}

vec4 image(vec2 uv) {
  vec2 texel = mix(brasa_texels.xy, brasa_texels.zw, brasa_form.y > 0.5 ? vec2(1.0 - uv.y, uv.x) : uv);
  texel = clamp(texel, brasa_texels.xy + 0.5, brasa_texels.zw - 0.5);
  return brasa_form.x > 0.5 ? vec4(1.0) : brasa_given(textureLod(brasa_page, texel * brasa_frame[1].zw, 0.0));
}

// Where the sky shows, a lit world has colour and no alpha, so the colour is taken as it is.
vec4 behind(vec2 point) {
  vec2 device = clamp(point_to_device(point), brasa_frame[2].xy + 0.5, brasa_frame[2].zw - 0.5);
  vec4 stored = textureLod(brasa_behind, device / brasa_frame[3].zw, 0.0);
#ifdef PREMULTIPLIED
  return stored;
#else
  return vec4(stored.rgb, 1.0);
#endif
}
