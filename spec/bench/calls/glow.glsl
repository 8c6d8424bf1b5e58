vec4 shade(vec2 uv) { return image(uv); }
