// A layout is a passage in lines of placed glyphs. Drawing, measuring and carets all read the same one, so they agree.
#pragma once

#include "text/shaping.h"

typedef struct {
  int32_t first, end;           // its glyphs, from left to right
  int32_t start_byte, end_byte; // without the newline
  float width, top, baseline, bottom;
  bool right_to_left; // its paragraph
  bool wrapped;       // its paragraph goes on in the next line
} text_line;

// Glyphs of one line, span and typeface.
typedef struct {
  int32_t first, count, line;
} text_run;

typedef struct {
  glyph_list glyphs;
  ARRAY(text_line) lines; // at least one
  ARRAY(text_run) runs;
  float width, height;
  int32_t letters;
} text_layout;

// Lays a passage out, reusing the memory of `made`. `wrap` may be infinite.
brasa_status layout_make(const passage *text, float wrap, text_layout *made);

// Where a line starts when it is aligned in a box `box` wide, or on a point if that is not finite. `styled` is the
// font's own alignment.
float layout_indent(float width, bool right_to_left, float box, brasa_align align, brasa_align styled);
