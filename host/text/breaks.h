// Where a line may wrap: the part of Unicode's line breaking rules that needs no dictionary.
#pragma once

#include "brasa/core.h"

typedef enum {
  KIND_LETTER,
  KIND_DIGIT,
  KIND_GLUE,         // a no-break space or a word joiner
  KIND_HYPHEN,       // a line may end after it
  KIND_OPENING,      // it cannot end a line
  KIND_CLOSING,      // it cannot start a line
  KIND_WIDE,         // Chinese or Japanese, which wrap between any two
  KIND_WIDE_OPENING, // likewise, but only before it
  KIND_WIDE_CLOSING, // likewise, but only after it
  KIND_SPACE,        // from here on they hang past the end of a wrapped line
  KIND_TAB,
} break_kind;

break_kind break_kind_of(uint32_t character);

static inline bool break_is_allowed(break_kind before, break_kind after) {
  if (before == KIND_LETTER && after == KIND_LETTER) return false;
  if (after >= KIND_SPACE || after == KIND_CLOSING || after == KIND_WIDE_CLOSING) return false;
  if (before >= KIND_SPACE) return true;
  if (before == KIND_GLUE || after == KIND_GLUE || before == KIND_OPENING || before == KIND_WIDE_OPENING) return false;
  if (after == KIND_HYPHEN) return false;
  if (before == KIND_HYPHEN) return after != KIND_DIGIT;
  return before >= KIND_WIDE || after >= KIND_WIDE;
}
