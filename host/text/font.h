// Fonts, as layout and drawing see them.
#pragma once

#include "brasa/font.h"
#include "text/brush.h"

enum { FAMILY_SIZE = 4, DEFAULT_FONT_SIZE = 14 };

// How far a line reaches from its baseline.
typedef struct {
  float above, below;
} line_reach;

typedef struct font {
  brasa_font handle;
  brasa_font_look look;
  uint32_t variation;                                  // VARY_BOLD and VARY_ITALIC, as its look asks
  coat first_coat;                                     // those before it are invisible
  typeface *faces[FAMILY_SIZE + BRASA_FALLBACK_LIMIT]; // the family by variation, and its own fallbacks
  int32_t fallback_count, fill_count;
  brasa_color fill[BRASA_GRADIENT_LIMIT];
  brush brushes[COAT_COUNT]; // those last used
  line_reach reach;
  uint32_t reach_serial; // of the typeface that `reach` was worked out for
} font;

// The font of a handle, or the pen's for 0. It may move when another is made. NULL is a failure.
font *font_get(brasa_font handle);

static inline float font_size(const font *styled) {
  if (styled->look.size > 0) return (float)styled->look.size;
  return styled->faces[0]->sheet ? styled->faces[0]->own_size : DEFAULT_FONT_SIZE;
}

static inline typeface *font_own_face(const font *styled, uint32_t variation) {
  return styled->faces[(styled->variation | variation) & (VARY_BOLD | VARY_ITALIC)];
}

// The typefaces that are tried for a character, from 0: the family's, the font's fallbacks, the game's, and the
// built-in one. NULL follows the last.
typeface *font_face(const font *styled, uint32_t variation, int index);

// Whether `variation` asks for a trait, VARY_BOLD or VARY_ITALIC, that `face` was not chosen for.
bool font_lacks(const font *styled, const typeface *face, uint32_t variation, uint32_t trait);

line_reach font_reach(font *styled);
