// Making the picture of one glyph.
#pragma once

#include "brasa/font.h"
#include "gfx/pixels.h"
#include "text/typeface.h"

// A glyph is made in up to four phases, each a fraction of a pixel further right, which keeps small text evenly spaced.
enum { PHASE_BITS = 2, PHASES = 1 << PHASE_BITS };

// How glyphs are made. Lengths are in texels. It has no padding, so that it can be compared as bytes.
typedef struct {
  uint32_t face_serial;
  float size, spread, blur;
  float hollow; // above 0, only a rim this thick is left
  brasa_color gradient[BRASA_GRADIENT_LIMIT];
  uint8_t gradient_count, phase_bits;
  uint8_t widening; // in phases
  bool hinted, slanted;
  bool hard;       // no pixel is partly covered before blurring
  bool bordered;   // by a clear texel, for linear filtering
  bool own_colors; // a bitmap font's
} glyph_recipe;

typedef struct {
  pixels image; // premultiplied; it has no bytes if the glyph is blank
  int left, top;
} glyph_picture;

brasa_status picture_make(typeface *face, const glyph_recipe *recipe, uint32_t glyph, int phase, glyph_picture *made);
