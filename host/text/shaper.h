// What the tables and full shaping both ask of HarfBuzz.
#pragma once

#include "text/typeface.h"

typedef enum {
  ROLE_BASE,
  ROLE_MARK,    // part of the letter before it
  ROLE_FORMAT,  // invisible, but it may steer shaping or direction
  ROLE_CONTROL, // invisible, and of no meaning to a font
} character_role;

character_role shaper_role_of(uint32_t character);

// A character's script, or 0 if it takes that of its neighbours.
hb_script_t shaper_script_of(uint32_t character);

// Decodes UTF-8. Each item is a character and the offset of its first byte; what is not UTF-8 becomes U+FFFD. The
// result lasts until the next call into this header.
const hb_glyph_info_t *shaper_decode(const char *bytes, int32_t size, int32_t *count);

// Shapes `count` of `total` characters from `first` on. Clusters are indices of characters, and glyphs are in the order
// of reading. The result lasts until the next call into this header.
hb_buffer_t *shaper_run(const typeface *face, const uint32_t *characters, int total, int first, int count,
                        hb_script_t script, bool right_to_left, bool ligatures);
