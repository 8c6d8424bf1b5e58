// Rendering turns the layers' records into a picture. A frame is one pass for each scene, bottom to top. In a pass the
// game draws, then the world's layers are rendered through each camera, and last the screen's layers.
#pragma once

#include "brasa/gfx.h"

/// Where a frame goes: to the window, to a picture that brasa_render_read returns, or nowhere.
typedef enum { BRASA_TARGET_WINDOW, BRASA_TARGET_PICTURE, BRASA_TARGET_NONE } brasa_target;

/// Starts a frame in the colour `background`. A picture is `width` by `height` pixels at scale 1.
BRASA_API brasa_status brasa_render_begin(brasa_target target, brasa_color background, int32_t width BRASA_DEFAULT(0),
                                          int32_t height BRASA_DEFAULT(0));

/// Resets the drawing state to white on `layer`, as each `draw` callback finds it.
BRASA_API void brasa_render_reset_pen(brasa_layer layer);

/// While locked, drawing is an error. Ticks lock it, since a frame may have any number of them.
BRASA_API void brasa_render_lock(bool locked);

/// Tells how this pass's world will be seen, so that its text is made to suit.
BRASA_API void brasa_render_expect_camera(double zoom, double angle);

/// Makes `layer` move at a fraction of the camera's speed, for this pass.
BRASA_API void brasa_render_parallax(brasa_layer layer, double x, double y);

/// Renders the world's layers into the rectangle `left, top, width, height` of the game's screen, with the world's
/// point `x, y` at its centre. The rectangle is first cleared to `background`, unless that is transparent.
BRASA_API brasa_status brasa_render_world(double x, double y, double zoom, double angle, double left, double top,
                                          double width, double height, brasa_color background);

/// Whether the frame goes anywhere, and the size and scale of its picture in device pixels.
BRASA_API bool brasa_render_picture(int32_t *width, int32_t *height, double *scale);

/// Gives a canvas of the picture's size what the frame shows so far, and renders the world into it from now on.
BRASA_API brasa_status brasa_render_divert(brasa_image canvas);

/// Renders to the frame's own picture again.
BRASA_API void brasa_render_undivert(void);

/// Sets the seconds that shaders read as TIME.
BRASA_API void brasa_render_set_time(double seconds);

/// Those seconds.
BRASA_API double brasa_render_time(void);

/// Renders the screen's layers and empties all layers, which ends the pass.
BRASA_API brasa_status brasa_render_screen(void);

/// Empties all layers without rendering them.
BRASA_API void brasa_render_discard(void);

/// The last picture, or the last headless frame, as rows of red, green, blue and straight alpha bytes from the top.
BRASA_API const char *brasa_render_read(size_t *size, int32_t *width, int32_t *height);

/// The draw calls and the records of the frame so far.
BRASA_API void brasa_render_statistics(int32_t *draw_calls, int32_t *records);

/// Lets the GPU start on what has been rendered so far.
BRASA_API void brasa_render_flush(void);
