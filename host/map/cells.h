// A plane of 32-bit values, all 0 until written, which takes memory only by the chunks that have been.
#pragma once

#include "core/array.h"

enum { CHUNK_BITS = 4, CHUNK_SIZE = 1 << CHUNK_BITS, CHUNK_AREA = CHUNK_SIZE * CHUNK_SIZE };

typedef struct {
  int32_t column, row; // of its first cell
  uint32_t values[CHUNK_AREA];
} cell_chunk;

// Zeroed, it is empty.
typedef struct {
  ARRAY(cell_chunk *) chunks; // in the order of their making
  cell_chunk **table;         // the same by hash
  uint32_t table_size;
  cell_chunk *recent;
} cell_plane;

// The chunk that holds a cell, or NULL.
cell_chunk *cells_find(cell_plane *plane, int32_t column, int32_t row);

// The address of a cell's value, which is followed by the rest of its chunk's row. NULL is a failure.
uint32_t *cells_reach(cell_plane *plane, int32_t column, int32_t row);

void cells_free(cell_plane *plane);

static inline bool cells_chunk_holds(const cell_chunk *chunk, int32_t column, int32_t row) {
  return chunk->column == (column & -CHUNK_SIZE) && chunk->row == (row & -CHUNK_SIZE);
}

static inline int cells_place(int32_t column, int32_t row) {
  return (row & (CHUNK_SIZE - 1)) * CHUNK_SIZE + (column & (CHUNK_SIZE - 1));
}

static inline uint32_t cells_get(cell_plane *plane, int32_t column, int32_t row) {
  const cell_chunk *chunk = plane->recent;
  if (!chunk || !cells_chunk_holds(chunk, column, row)) chunk = cells_find(plane, column, row);
  return chunk ? chunk->values[cells_place(column, row)] : 0;
}

static inline brasa_status cells_set(cell_plane *plane, int32_t column, int32_t row, uint32_t value) {
  uint32_t *cell = cells_reach(plane, column, row);
  if (cell) *cell = value;
  return cell != NULL;
}
