// Keeps what glows, at half the size. It follows bloom.glsl.
vec4 shade(vec2 uv) { return vec4(bright(image(uv)), 1.0); }
