// A canvas is an image that can be drawn into. Between `begin` and `finish` the layers and the drawing state are fresh
// ones, with no camera, and `finish` renders them at once.
#pragma once

#include "brasa/image.h"

enum { BRASA_CANVAS_NESTING_LIMIT = 16 };

/// Makes a transparent canvas of `width` by `height` pixels, `scale` of which make one of the game's. With `hdr` it
/// holds colours above 1.
BRASA_API brasa_image brasa_canvas_create(int32_t width, int32_t height, double scale, bool hdr);

/// The smoothly filtered canvas that goes by `name`, for use within a frame. It is made again if it has another form.
BRASA_API brasa_image brasa_canvas_scratch(const char *name, int32_t width, int32_t height, double scale, bool hdr);

/// Fills a canvas with a colour.
BRASA_API brasa_status brasa_canvas_clear(brasa_image canvas, brasa_color color);

/// Starts drawing into a canvas, even during a tick.
BRASA_API brasa_status brasa_canvas_begin(brasa_image canvas);

/// Starts drawing straight onto the frame's picture.
BRASA_API brasa_status brasa_canvas_begin_picture(void);

/// Ends what the last `begin` started, and renders it unless `keep` is false.
BRASA_API brasa_status brasa_canvas_finish(bool keep);

/// A canvas's pixels as rows of red, green, blue and straight alpha bytes from the top, which last until the next call.
BRASA_API const char *brasa_canvas_read(brasa_image canvas, size_t *size, int32_t *width, int32_t *height);
