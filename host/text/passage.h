// A passage is a text with its spans: what a call draws or measures.
#pragma once

#include "brasa/text.h"

typedef struct {
  int32_t end;        // its last byte's offset plus one
  brasa_font font;    // 0 for the passage's
  uint32_t variation; // of the VARY_ bits
  brasa_color color;
} text_span;

typedef struct {
  const char *bytes;
  int32_t size;
  const text_span *spans; // at least one; the last one's `end` is not read
  int32_t span_count;
  brasa_font font; // never 0
} passage;

// Reads the arguments that the functions of brasa/text.h share. A passage of spans lasts until they are cleared.
brasa_status passage_read(const char *text, size_t text_size, bool spanned, uint32_t font_number, passage *read);

static inline brasa_font passage_font(const passage *text, int32_t span) {
  return text->spans[span].font ? text->spans[span].font : text->font;
}

// The span that holds a byte, searching on from `span`.
static inline int32_t passage_span_at(const passage *text, int32_t span, int32_t byte) {
  while (span < text->span_count - 1 && text->spans[span].end <= byte) span++;
  return span;
}
