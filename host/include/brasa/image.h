// Images are rectangles of textures. Small ones share atlas pages, so that they batch together, and a region of an
// image is another rectangle of the same texture, never a copy.
#pragma once

#include "brasa/core.h"

enum { BRASA_IMAGE_SIDE_LIMIT = 16384, BRASA_IMAGE_PIXEL_LIMIT = 67108864 };

/// A picture that can be drawn.
BRASA_HANDLE(brasa_image);

typedef enum { BRASA_FILTER_DEFAULT, BRASA_FILTER_NEAREST, BRASA_FILTER_LINEAR } brasa_filter;

/// A rectangle of an image, and how a packer stored it.
typedef struct {
  int32_t x;
  int32_t y;
  int32_t w;                         ///< Its width when upright
  int32_t h;                         ///< Its height when upright
  bool turned BRASA_DEFAULT(false);  ///< Stored a quarter turn clockwise, so that it takes up `h` by `w`
  int32_t left BRASA_DEFAULT(0);     ///< Transparent columns that were trimmed off its left side
  int32_t top BRASA_DEFAULT(0);      ///< Transparent rows that were trimmed off its top
  int32_t full_w BRASA_DEFAULT(w);   ///< Its width before trimming
  int32_t full_h BRASA_DEFAULT(h);   ///< Its height before trimming
  double pivot_x BRASA_DEFAULT(0.5); ///< The point that lies at an entity's position, as a fraction of `full_w`
  double pivot_y BRASA_DEFAULT(0.5); ///< The same as a fraction of `full_h`
  double scale BRASA_DEFAULT(1);     ///< Game pixels for each of the image's
} brasa_cut;

/// Decodes a PNG, JPEG, BMP or TGA file. Pixels whose colour is `transparent`, alpha included, become transparent.
BRASA_API brasa_image brasa_image_load(const char *path, brasa_color transparent BRASA_DEFAULT("#0000"));

/// Decodes a file into an image that exists; its regions follow. After a failure the image is as it was.
BRASA_API brasa_status brasa_image_reload(brasa_image target, const char *path);

/// Starts decoding a file on another thread, for a `load` that is to come.
BRASA_API void brasa_image_prefetch(const char *path);

/// Makes an image whose pixels are undefined until it is filled.
BRASA_API brasa_image brasa_image_create(int32_t width, int32_t height);

/// Fills whole rows of an image, from the row `top` on, with red, green, blue and alpha bytes.
BRASA_API brasa_status brasa_image_fill(brasa_image target, int32_t top, const char *bytes, size_t bytes_size);

/// Makes an image that shows a rectangle of `source`.
BRASA_API brasa_image brasa_image_cut(brasa_image source, const brasa_cut *cut);

/// Frees the image that owns the pixels of `target`, with all its regions, and returns its stale handle.
BRASA_API brasa_image brasa_image_destroy(brasa_image target);

/// Sets what the filter "default" stands for.
BRASA_API void brasa_image_set_default_filter(brasa_filter filter);

/// Decodes the contents of an image file into rows of red, green, blue and alpha bytes, which last until the next call.
BRASA_API const char *brasa_image_decode(const char *bytes, size_t bytes_size, size_t *size, int32_t *width,
                                         int32_t *height);

/// Writes rows of red, green, blue and alpha bytes to a PNG file at a real path.
BRASA_API brasa_status brasa_image_write(const char *real_path, int32_t width, int32_t height, const char *bytes,
                                         size_t bytes_size);

/// The width and height in game pixels.
BRASA_API brasa_status brasa_image_size(brasa_image self, double *width, double *height);

/// Chooses how the image and all regions of the same file are sampled: "nearest" keeps pixel art crisp, and "linear"
/// is smooth.
BRASA_API brasa_status brasa_image_set_filter(brasa_image self, brasa_filter filter);
