#include "physics/tiles.h"

#include <string.h>

#include "core/error.h"
#include "core/lifetime.h"

static ARRAY(char *) trigger_names;

static brasa_status grow_table(tile_grid *grid) {
  tile_grid grown = {.chunk_capacity = grid->chunks ? grid->chunk_capacity * 2 : 16};
  grown.chunks = calloc((size_t)grown.chunk_capacity, sizeof *grown.chunks);
  if (!grown.chunks) return fail("out of memory");
  for (int32_t i = 0; grid->chunks && i < grid->chunk_capacity; i++) {
    tile_chunk chunk = grid->chunks[i];
    if (chunk.cells) *tile_grid_chunk(&grown, chunk.x, chunk.y) = chunk;
  }
  free(grid->chunks);
  grid->chunks = grown.chunks;
  grid->chunk_capacity = grown.chunk_capacity;
  return BRASA_OK;
}

brasa_status tile_grid_set(tile_grid *grid, int32_t column, int32_t row, uint16_t shape) {
  if ((!grid->chunks || grid->chunk_count * 2 >= grid->chunk_capacity) && !grow_table(grid)) return 0;
  int32_t x = column >> TILE_CHUNK_BITS, y = row >> TILE_CHUNK_BITS;
  tile_chunk *chunk = tile_grid_chunk(grid, x, y);
  bool first = grid->chunk_count == 0;
  if (!chunk->cells) {
    if (shape == 0) return BRASA_OK;
    *chunk = (tile_chunk){x, y, calloc((size_t)TILE_CHUNK_SIZE * TILE_CHUNK_SIZE, sizeof *chunk->cells)};
    if (!chunk->cells) return fail("out of memory");
    grid->chunk_count++;
  }
  chunk->cells[tile_place_in_chunk(column, row)] = shape;
  if (shape == 0) return BRASA_OK;
  if (first || column < grid->first_column) grid->first_column = column;
  if (first || column > grid->last_column) grid->last_column = column;
  if (first || row < grid->first_row) grid->first_row = row;
  if (first || row > grid->last_row) grid->last_row = row;
  return BRASA_OK;
}

void tile_grid_free(tile_grid *grid) {
  for (int32_t i = 0; i < grid->chunk_capacity; i++) free(grid->chunks[i].cells);
  free(grid->chunks);
  array_free(grid->pieces);
  array_free(grid->shapes);
  array_free(grid->loose);
  *grid = (tile_grid){0};
}

void tile_grid_visit(state_pass *pass, tile_grid *grid) {
  state_block(pass, &grid->chunks, (size_t)grid->chunk_capacity * sizeof *grid->chunks);
  for (int32_t i = 0; i < grid->chunk_capacity; i++)
    state_block(pass, &grid->chunks[i].cells, (size_t)TILE_CHUNK_SIZE * TILE_CHUNK_SIZE * sizeof(uint16_t));
  state_array(pass, grid->pieces);
  state_array(pass, grid->shapes);
  state_array(pass, grid->loose);
}

static void forget_trigger_names(void) {
  for (int32_t i = 0; i < trigger_names.count; i++) free(trigger_names.items[i]);
  array_free(trigger_names);
}

uint32_t tile_trigger_number(const char *name) {
  enum { NAME_LIMIT = 4096 };
  for (int32_t i = 0; i < trigger_names.count; i++)
    if (strcmp(trigger_names.items[i], name) == 0) return (uint32_t)i + 1;
  if (trigger_names.count == NAME_LIMIT) return fail("a game's tiles may have at most %d trigger names", NAME_LIMIT);
  lifetime_on_end_game(forget_trigger_names);
  if (!array_reserve(trigger_names, trigger_names.count + 1)) return 0;
  char *copy = strdup(name);
  if (!copy) return fail("out of memory");
  trigger_names.items[trigger_names.count++] = copy;
  return (uint32_t)trigger_names.count;
}

const char *tile_trigger_name(uint32_t number) {
  return number >= 1 && number <= (uint32_t)trigger_names.count ? trigger_names.items[number - 1] : NULL;
}
