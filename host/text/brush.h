// A brush turns placed glyphs into records: one coat of one typeface, as the display will show it.
#pragma once

#include "gfx/pen.h"
#include "text/glyph.h"
#include "text/strike.h"

// Back to front.
typedef enum { COAT_SHADOW, COAT_STROKE, COAT_FILL, COAT_COUNT } coat;

// What a span changes in its font, and how the display shows it.
enum {
  VARY_BOLD = 1,
  VARY_ITALIC = 2,
  VARY_COLOR = 4,
  VARY_SLANTED_VIEW = 8,   // turned or stretched, so texels cannot meet the display's pixels one to one
  VARY_PASSING_SCALE = 16, // scaled by an odd factor, which is likely to be one frame of an animation
  VARY_HOLLOW = 32,        // a stroke around a fill that it would show through
};

typedef struct {
  // What it was prepared for.
  uint32_t strikes_version, face_serial, variation;
  float scale;

  strike *strike;
  batch_key key;
  float texel;       // the side of a texel, in the pen's units
  float grid, steps; // glyphs start at multiples of `grid`, of which there are `steps` in a unit
  float left, top;   // the shadow's offset
  uint32_t color;    // premultiplied
} brush;

struct font;

// The brush for a coat of `face` at `scale` device pixels to a unit. It lasts until the font's next. NULL is a failure.
const brush *brush_for(struct font *styled, typeface *face, coat painted, uint32_t variation, float scale);

// Glyphs whose line starts `left, baseline` from the text's anchor `x, y`. The anchor moves to a whole device pixel
// when it is drawn, and everything else keeps its distance from there.
typedef struct {
  const placed_glyph *glyphs;
  int32_t count;
  int32_t letters; // those from this one on are left out
  float x, y, left, baseline;
} glyph_row;

// `color` is premultiplied, and the pen's tints it.
brasa_status brush_paint(const brush *with, const glyph_row *row, uint32_t color);
