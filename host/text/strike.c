#include "text/strike.h"

#include <string.h>
#include <zlib.h>

#include "brasa/text.h"
#include "core/error.h"
#include "core/lifetime.h"
#include "gfx/layers.h"
#include "text/atlas.h"

enum { BUCKETS = 1024, MIB = 1 << 20, LEAST_BUDGET = 16 * MIB, MOST_BUDGET = 128 * MIB, MEMORY_LIMIT = 384 * MIB };

uint32_t strikes_version = 1;
static strike *buckets[BUCKETS];
static size_t table_bytes;

// The budget is a few times what the hungriest pass added, so that what one frame shows is not dropped in every frame.
static size_t budget = LEAST_BUDGET, used_before_pass, hungriest;
static uint32_t pass;

static size_t used(void) { return table_bytes + atlas_used(); }

double brasa_text_glyph_memory(void) { return (double)used(); }

static void drop_all(void) {
  for (int i = 0; i < BUCKETS; i++) {
    while (buckets[i]) {
      strike *dropped = buckets[i];
      buckets[i] = dropped->next;
      for (uint32_t page = 0; page < dropped->page_count; page++) free(dropped->pages[page]);
      free(dropped);
    }
  }
  table_bytes = used_before_pass = hungriest = 0;
  budget = LEAST_BUDGET;
  strikes_version++;
}

void strikes_tidy(void) {
  if (pass == layers_pass) return; // records may point into the atlas
  pass = layers_pass;
  if (used() - used_before_pass > hungriest) {
    hungriest = used() - used_before_pass;
    if (hungriest * 4 > budget) budget = hungriest * 4 < MOST_BUDGET ? hungriest * 4 : MOST_BUDGET;
  }
  if (used() > budget) {
    drop_all();
    atlas_empty();
  }
  used_before_pass = used();
}

static brasa_status within_limit(void) {
  return used() <= MEMORY_LIMIT ||
         fail("the text of one frame needs more than %d MiB of glyphs", (MEMORY_LIMIT - MOST_BUDGET) / MIB);
}

static void *allocate(size_t size) {
  void *block = calloc(1, size);
  if (!block) error_set("out of memory");
  table_bytes += size;
  return block;
}

strike *strike_find(typeface *face, const glyph_recipe *recipe) {
  strike **bucket = &buckets[crc32(0, (const Bytef *)recipe, sizeof *recipe) % BUCKETS];
  for (strike *known = *bucket; known; known = known->next)
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bytes are what is meant
    if (memcmp(&known->recipe, recipe, sizeof *recipe) == 0) return known;
  uint32_t page_count = (face->glyph_count << PHASE_BITS >> CELL_PAGE_BITS) + 1;
  strike *added = within_limit() ? allocate(sizeof *added + page_count * sizeof *added->pages) : NULL;
  if (!added) return NULL;
  lifetime_on_end_game(drop_all);
  *added = (strike){*recipe, face, *bucket, page_count};
  return *bucket = added;
}

const glyph_cell *strike_make_cell(strike *from, uint32_t index) {
  glyph_cell **page = &from->pages[index >> CELL_PAGE_BITS];
  if (!within_limit() || (!*page && !(*page = allocate(CELL_PAGE_SIZE * sizeof **page)))) return NULL;
  glyph_picture made;
  texture_spot spot = {0};
  if (!picture_make(from->face, &from->recipe, index >> PHASE_BITS, index % PHASES, &made)) return NULL;
  brasa_status status = !made.image.bytes || atlas_add(made.image.width, made.image.height, made.image.bytes, &spot);
  free(made.image.bytes);
  if (!status) return NULL;
  glyph_cell *cell = &(*page)[index % CELL_PAGE_SIZE];
  *cell = (glyph_cell){(float)made.left,
                       (float)made.top,
                       spot.width,
                       0,
                       spot.height,
                       {spot.x, spot.y, (uint16_t)(spot.x + spot.width), (uint16_t)(spot.y + spot.height)},
                       spot.texture ? spot.texture : CELL_BLANK};
  return cell;
}
