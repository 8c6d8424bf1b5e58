// What both stages of a game's shader see before its own text. docs/shaders.md describes the names without "brasa_".
uniform vec4 brasa_frame[4]; // host/gfx/materials.c
uniform sampler2D brasa_page;
uniform sampler2D brasa_behind;

#ifdef VERTEX
#define BRASA_PASSED out
#else
#define BRASA_PASSED in
#endif
FLAT_SMOOTH BRASA_PASSED vec2 brasa_uv;
FLAT_SMOOTH BRASA_PASSED vec2 brasa_device;
FLAT_SMOOTH BRASA_PASSED vec4 brasa_tint;
flat BRASA_PASSED vec4 brasa_texels;
flat BRASA_PASSED vec4 brasa_form; // whether it is solid and turned; a circle's outer and inner radii in pixels

#define TIME (brasa_frame[0].w)
#define PIXEL_SCALE (brasa_frame[0].z)
#define SCREEN ((brasa_device - brasa_frame[0].xy) / PIXEL_SCALE)
#define SCREEN_SIZE (brasa_frame[1].xy / PIXEL_SCALE)
#define VIEW_SIZE ((brasa_frame[2].zw - brasa_frame[2].xy) / PIXEL_SCALE)
#define CAMERA (brasa_view[1].xy)
#define POSITION (inverse(mat2(brasa_view[0])) * (brasa_device - brasa_view[1].zw) + CAMERA)
#define IMAGE_SIZE (brasa_form.y > 0.5 ? (brasa_texels.wz - brasa_texels.yx) : (brasa_texels.zw - brasa_texels.xy))

vec4 image(vec2 uv);
vec4 behind(vec2 point);
