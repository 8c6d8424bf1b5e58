// A glyph in a text, from shaping until it is drawn. Lengths are in game pixels.
#pragma once

#include "brasa/core.h"

enum {
  GLYPH_STARTS_LETTER = 1, // a letter is what a reader counts as one: a character with its marks, or a ligature
  GLYPH_SPACED = 2,        // its advance includes letter spacing
};

typedef struct {
  float x, y;     // of its origin, from where its line's baseline starts
  float advance;  // how much of the line it takes
  float offset;   // of its origin, from the start of that part
  int32_t byte;   // where its letter starts in the text
  int32_t letter; // how many come before its own
  uint16_t id;    // in its typeface
  uint16_t span;
  uint8_t face;  // see font_face
  uint8_t level; // of bidirectional embedding: odd runs right to left
  uint8_t kind;  // its letter's break_kind
  uint8_t flags;
} placed_glyph;
