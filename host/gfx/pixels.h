// Pictures in memory, as rows of RGBA bytes: reading them from files, and the two forms of alpha.
#pragma once

#include "brasa/core.h"

typedef struct {
  uint8_t *bytes; // for the holder to free
  int width, height;
} pixels;

// Fails unless a picture may have this size.
brasa_status pixels_check_size(int width, int height);

// Also fails unless it has `size` bytes.
brasa_status pixels_check_bytes(int width, int height, size_t size);

// Decodes one of the game's files, with straight alpha.
brasa_status pixels_load(const char *path, pixels *picture);

// Converts straight alpha to premultiplied. Pixels equal to `transparent` become transparent.
void pixels_premultiply(pixels *picture, brasa_color transparent);

void pixels_unpremultiply(pixels *picture);

// Each part becomes the nearest to part * alpha / 255. Red and blue are worked out side by side.
static inline uint32_t color_premultiply(brasa_color color) {
  uint32_t alpha = color >> 24, outer = (color & 0xff00ff) * alpha + 0x800080,
           green = (color >> 8 & 255) * alpha + 0x80;
  return ((outer + (outer >> 8 & 0xff00ff)) >> 8 & 0xff00ff) | ((green + (green >> 8)) & 0xff00) | alpha << 24;
}
