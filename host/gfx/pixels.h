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

static inline uint32_t color_premultiply(brasa_color color) {
  uint32_t alpha = color >> 24;
  if (alpha == 255) return color;
  uint32_t red = ((color & 255) * alpha + 127) / 255, green = ((color >> 8 & 255) * alpha + 127) / 255;
  return red | green << 8 | ((color >> 16 & 255) * alpha + 127) / 255 << 16 | alpha << 24;
}
