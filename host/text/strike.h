// A strike holds the glyphs that one recipe has made so far. When strikes outgrow their budget they are all dropped
// between two passes, and those still in use are made again.
#pragma once

#include "gfx/textures.h"
#include "text/picture.h"

enum { CELL_PAGE_BITS = 6, CELL_PAGE_SIZE = 1 << CELL_PAGE_BITS };

// One phase of one glyph, whose first four numbers are in the order of a record's. Lengths are in texels from its
// origin.
typedef struct {
  float left, top, width, zero, height;
  uint16_t texels[4];
  uint32_t texture; // or CELL_BLANK, or 0 until it is made
} glyph_cell;

enum { CELL_BLANK = TEXTURE_LIMIT + 1 };

typedef struct strike {
  glyph_recipe recipe;
  typeface *face;
  struct strike *next;
  uint32_t page_count;
  glyph_cell *pages[]; // of cells, by glyph and then phase
} strike;

// Changes when strikes are dropped.
extern uint32_t strikes_version;

// Drops the strikes if it is time to. It must be called before each text is drawn.
void strikes_tidy(void);

// NULL is a failure.
strike *strike_find(typeface *face, const glyph_recipe *recipe);

// What strike_cell calls for a cell that is new.
const glyph_cell *strike_make_cell(strike *from, uint32_t index);

// `glyph` must be one of the typeface's. NULL is a failure.
static inline const glyph_cell *strike_cell(strike *from, uint32_t glyph, uint32_t phase) {
  uint32_t index = glyph << PHASE_BITS | phase;
  const glyph_cell *page = from->pages[index >> CELL_PAGE_BITS];
  if (__builtin_expect(page && page[index % CELL_PAGE_SIZE].texture, 1)) return &page[index % CELL_PAGE_SIZE];
  return strike_make_cell(from, index);
}
