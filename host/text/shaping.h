// Shaping turns a paragraph into glyphs. It is cut into runs of one direction, script and typeface for HarfBuzz.
#pragma once

#include "core/array.h"
#include "text/glyph.h"
#include "text/passage.h"

typedef ARRAY(placed_glyph) glyph_list;

// Appends the glyphs of the bytes from `start` to `end` in the order of reading, not yet placed or counted. `span` is
// the one that holds `start`.
brasa_status shaping_add_paragraph(const passage *text, int32_t start, int32_t end, int32_t span, glyph_list *glyphs,
                                   bool *right_to_left);
