#include "text/passage.h"

#include <string.h>

#include "core/error.h"
#include "core/lifetime.h"
#include "text/font.h"

static ARRAY(char) joined;
static ARRAY(text_span) spans;

static void free_spans(void) {
  array_free(joined);
  array_free(spans);
}

static brasa_status check_size(size_t size) {
  return size <= BRASA_TEXT_SIZE_LIMIT || fail("the text is longer than %d MiB", BRASA_TEXT_SIZE_LIMIT >> 20);
}

void brasa_text_clear_spans(void) { joined.count = spans.count = 0; }

brasa_status brasa_text_add_span(const char *text, size_t text_size, uint32_t font_number, bool bold, bool italic,
                                 bool colored, uint32_t color) {
  if (text_size == 0) return BRASA_OK;
  if (spans.count == BRASA_SPAN_LIMIT) return fail("a text can have at most %d spans", BRASA_SPAN_LIMIT);
  if (!joined.items) lifetime_on_end_game(free_spans);
  size_t size = (size_t)joined.count + text_size;
  if (!check_size(size) || (font_number && !font_get(font_number)) || !array_reserve(joined, size)) return 0;
  memcpy(joined.items + joined.count, text, text_size);
  joined.count = (int32_t)size;
  uint32_t variation = (bold ? VARY_BOLD : 0) | (italic ? VARY_ITALIC : 0) | (colored ? VARY_COLOR : 0);
  return array_push(spans, (text_span){joined.count, font_number, variation, color});
}

brasa_status passage_read(const char *text, size_t text_size, bool spanned, uint32_t font_number, passage *read) {
  static const text_span WHOLE = {0};
  const font *styled = font_get(font_number);
  if (!styled || !check_size(text_size)) return 0;
  if (spanned && spans.count > 0)
    *read = (passage){joined.items, joined.count, spans.items, spans.count, styled->handle};
  else
    *read = (passage){text, spanned ? 0 : (int32_t)text_size, &WHOLE, 1, styled->handle};
  return BRASA_OK;
}
