#include "text/layouts.h"

#include <math.h>
#include <string.h>

#include "core/lifetime.h"
#include "text/font.h"

enum { SLOTS = 2048, MEMORY_BUDGET = 16 << 20 };

typedef struct {
  uint32_t typefaces_version; // 0 while it holds nothing
  uint32_t newcomer;          // the hash of the last text that belonged here and was not kept
  brasa_font font;
  float wrap;
  ARRAY(char) bytes;
  ARRAY(text_span) spans;
  text_layout layout;
} slot;

// A text gets a slot when it is seen a second time. Until then it is laid out in `passing`, whose memory stays in the
// processor's cache, so text that changes in every frame costs little and pushes nothing out.
static slot slots[SLOTS], passing;
static size_t memory;

static size_t memory_of(const slot *held) {
  const text_layout *layout = &held->layout;
  return (size_t)held->bytes.capacity + (size_t)held->spans.capacity * sizeof(text_span) +
         (size_t)layout->glyphs.capacity * sizeof(placed_glyph) + (size_t)layout->lines.capacity * sizeof(text_line) +
         (size_t)layout->runs.capacity * sizeof(text_run);
}

static void empty(slot *held) {
  array_free(held->bytes);
  array_free(held->spans);
  array_free(held->layout.glyphs);
  array_free(held->layout.lines);
  array_free(held->layout.runs);
  held->typefaces_version = 0;
}

static void empty_all(void) {
  for (int i = 0; i < SLOTS; i++) empty(&slots[i]);
  empty(&passing);
  memory = 0;
}

static uint64_t mix(uint64_t hash, const void *data, size_t size) {
  for (size_t at = 0; at < size; at += 8) {
    uint64_t word = 0;
    if (size - at >= 8)
      memcpy(&word, (const char *)data + at, 8);
    else
      memcpy(&word, (const char *)data + at, size - at);
    hash = (hash ^ hash >> 29 ^ word) * 0x9e3779b97f4a7c15U;
  }
  return hash;
}

static bool holds(const slot *held, const passage *text, float wrap) {
  return held->typefaces_version == typefaces_version && held->font == text->font && held->wrap == wrap &&
         held->bytes.count == text->size && held->spans.count == text->span_count &&
         memcmp(held->bytes.items, text->bytes, (size_t)text->size) == 0 &&
         memcmp(held->spans.items, text->spans, (size_t)text->span_count * sizeof(text_span)) == 0;
}

static brasa_status fill(slot *held, const passage *text, float wrap) {
  held->typefaces_version = 0;
  if (!held->bytes.items) lifetime_on_end_game(empty_all);
  if (!array_reserve(held->bytes, text->size + 1) || !array_reserve(held->spans, text->span_count) ||
      !layout_make(text, wrap, &held->layout))
    return 0;
  memcpy(held->bytes.items, text->bytes, (size_t)text->size);
  memcpy(held->spans.items, text->spans, (size_t)text->span_count * sizeof(text_span));
  held->bytes.count = text->size;
  held->spans.count = text->span_count;
  held->font = text->font;
  held->wrap = wrap;
  held->typefaces_version = typefaces_version;
  return BRASA_OK;
}

const text_layout *layouts_find(const passage *text, float wrap) {
  if (!isfinite(wrap)) wrap = font_get(text->font)->look.wrap;
  uint64_t wide = mix(mix(text->font, &wrap, sizeof wrap), text->bytes, (size_t)text->size);
  uint32_t hash = (uint32_t)(mix(wide, text->spans, (size_t)text->span_count * sizeof(text_span)) >> 32);
  slot *held = &slots[hash % SLOTS];
  if (holds(held, text, wrap)) return &held->layout;
  if (holds(&passing, text, wrap)) return &passing.layout;
  if (held->newcomer != hash) {
    held->newcomer = hash;
    return fill(&passing, text, wrap) ? &passing.layout : NULL;
  }

  // The text at hand may outweigh the budget, and must not be laid out again whenever another is seen.
  static size_t largest;
  if (memory > MEMORY_BUDGET + 2 * largest) {
    empty_all();
    largest = 0;
  }
  memory -= memory_of(held);
  brasa_status status = fill(held, text, wrap);
  memory += memory_of(held);
  if (memory_of(held) > largest) largest = memory_of(held);
  return status ? &held->layout : NULL;
}
