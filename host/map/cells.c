#include "map/cells.h"

#include "core/error.h"

// Where a cell's chunk is in the table, or would go.
static cell_chunk **place_of(const cell_plane *plane, int32_t column, int32_t row) {
  uint64_t hash = (uint64_t)(uint32_t)(column >> CHUNK_BITS) << 32 | (uint32_t)(row >> CHUNK_BITS);
  hash *= 0x9e3779b97f4a7c15U;
  for (uint32_t place = (uint32_t)((hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> 32);; place++) {
    cell_chunk **entry = &plane->table[place & (plane->table_size - 1)];
    if (!*entry || cells_chunk_holds(*entry, column, row)) return entry;
  }
}

cell_chunk *cells_find(cell_plane *plane, int32_t column, int32_t row) {
  cell_chunk *chunk = plane->table ? *place_of(plane, column, row) : NULL;
  if (chunk) plane->recent = chunk;
  return chunk;
}

static brasa_status make_room(cell_plane *plane) {
  if (!array_reserve(plane->chunks, plane->chunks.count + 1)) return 0;
  if ((uint32_t)plane->chunks.count * 2 < plane->table_size) return BRASA_OK;
  uint32_t size = plane->table_size ? plane->table_size * 2 : 16;
  cell_chunk **table = calloc(size, sizeof *table);
  if (!table) return fail("out of memory");
  free(plane->table);
  plane->table = table;
  plane->table_size = size;
  for (int32_t i = 0; i < plane->chunks.count; i++) {
    cell_chunk *chunk = plane->chunks.items[i];
    *place_of(plane, chunk->column, chunk->row) = chunk;
  }
  return BRASA_OK;
}

uint32_t *cells_reach(cell_plane *plane, int32_t column, int32_t row) {
  cell_chunk *chunk = plane->recent;
  if (!chunk || !cells_chunk_holds(chunk, column, row)) chunk = cells_find(plane, column, row);
  if (!chunk) {
    if (!make_room(plane)) return NULL;
    chunk = calloc(1, sizeof *chunk);
    if (!chunk) {
      error_set("out of memory");
      return NULL;
    }
    chunk->column = column & -CHUNK_SIZE;
    chunk->row = row & -CHUNK_SIZE;
    plane->chunks.items[plane->chunks.count++] = *place_of(plane, column, row) = plane->recent = chunk;
  }
  return &chunk->values[cells_place(column, row)];
}

void cells_free(cell_plane *plane) {
  for (int32_t i = 0; i < plane->chunks.count; i++) free(plane->chunks.items[i]);
  array_free(plane->chunks);
  free(plane->table);
  *plane = (cell_plane){0};
}
