// How a layer is seen: its matrix; its centre and the device pixel that shows it; what takes device pixels to clip space.
uniform vec4 view[3];

vec2 vector_to_device(vec2 vector) { return mat2(view[0]) * vector; }

vec2 point_to_device(vec2 point) { return vector_to_device(point - view[1].xy) + view[1].zw; }

// The nearest pixel boundary. The tie lies just past one half, where rounding errors cannot make a common position flicker.
vec2 snap(vec2 device) { return floor(device + 63.0 / 128.0); }

bool is_upright(vec2 across, vec2 down) { return min(abs(across.y) + abs(down.x), abs(across.x) + abs(down.y)) < 0.001; }

vec4 device_to_clip(vec2 device) { return vec4(device * view[2].xy + view[2].zw, 0.0, 1.0); }
