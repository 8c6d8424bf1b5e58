// How a layer is seen: its matrix; its centre and the device pixel that shows it; the size of a pixel in clip space.
uniform vec4 view[3];

vec2 vector_to_device(vec2 vector) { return mat2(view[0]) * vector; }

vec2 point_to_device(vec2 point) { return vector_to_device(point - view[1].xy) + view[1].zw; }

// The nearest pixel boundary. The tie lies just past one half, where rounding errors cannot make a common position flicker.
vec2 snap(vec2 device) { return floor(device + 63.0 / 128.0); }

vec4 device_to_clip(vec2 device) { return vec4(device * view[2].xy + vec2(-1.0, 1.0), 0.0, 1.0); }
