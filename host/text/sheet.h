// Bitmap fonts: glyphs that are rectangles of images.
#pragma once

#include "text/mask.h"
#include "text/typeface.h"

// The arguments of brasa_typeface_load_sheet.
typedef struct {
  brasa_sheet_metrics metrics;
  const char *pages;
  size_t pages_size;
  const int32_t *glyphs;
  int32_t glyphs_count;
  const int32_t *kerning;
  int32_t kerning_count;
} sheet_source;

// Fills an empty typeface. After a failure it must still be freed.
brasa_status sheet_load(typeface *face, const sheet_source *source);

void sheet_free(struct sheet *freed);

// A glyph's shape, in the font's own pixels.
brasa_status sheet_rasterise(const struct sheet *from, uint32_t glyph, mask *result);

// The opaque colour of a glyph's pixel, which is counted from its origin.
brasa_color sheet_color(const struct sheet *from, uint32_t glyph, int x, int y);
