// Shaping from tables. Most Latin, Greek and Cyrillic text is one glyph for each character, moved by kerning, so
// HarfBuzz is asked about each pair once and not about each string.
#pragma once

#include "text/font.h"

// Shapes and places one line in the font's own typeface, into room for a glyph for each byte. Gives the number of
// glyphs and their width, or -1 if the line needs more than the tables hold.
int32_t plain_shape(const font *styled, uint32_t variation, const char *bytes, int32_t size, placed_glyph *glyphs,
                    float *width);
