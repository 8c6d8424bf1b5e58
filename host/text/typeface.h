// Typefaces, as shaping and rasterising see them. Both kinds are shaped by HarfBuzz. Lengths are in ems.
#pragma once

#include <hb.h>

#include "brasa/typeface.h"
#include "text/glyph.h"

// Latin, Greek and Cyrillic lie below this code point. Text in them is laid out from tables of pairs.
enum { PLAIN_LIMIT = 0x500 };

typedef struct {
  float *steps; // by the next character, or 0 for none: the units to it. 0 until known, negative if it needs shaping
  placed_glyph blank; // its glyph, before it is placed
} plain_character;

typedef struct {
  uint32_t serial; // differs for everything that was ever loaded
  hb_font_t *shaper;
  float units; // of the shaper, in an em
  uint32_t glyph_count;
  float ascent, descent, gap, cap_height;
  bool bold, italic;
  struct rasteriser *rasteriser; // of outlines, once one was needed
  struct sheet *sheet;           // set in a bitmap font
  float own_size;                // likewise
  plain_character plain[PLAIN_LIMIT];
} typeface;

// Changes whenever text that was laid out may no longer be right.
extern uint32_t typefaces_version;

// A handle's typeface, which stays at that address until the game ends. A stale handle is a failure.
typeface *typeface_get(brasa_typeface handle);

// The first of the built-in typefaces, which every font falls back on last. NULL is a failure.
typeface *typeface_last_resort(void);

bool typeface_has(const typeface *face, uint32_t character);
