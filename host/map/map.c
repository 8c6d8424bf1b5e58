#include "map/map.h"

#include "core/pool.h"
#include "map/state.h"

static pool maps = POOL("map", tile_map);
static ARRAY(brasa_cell_edit) edits;

static void release(void *item) {
  tile_map *map = item;
  for (int32_t i = 0; i < map->layers.count; i++) {
    map_layer *freed = map->layers.items[i];
    collision_free(&freed->collision, map->world);
    mesh_free_all(&freed->drawing);
    cells_free(&freed->cells);
    cells_free(&freed->edited);
    cells_free(&freed->loaded);
    array_free(freed->stamps);
    free(freed);
  }
  array_free(map->layers);
  tileset_free(&map->set);
}

static void destroy_all(void) {
  pool_clear(&maps, release);
  array_free(edits);
}

static void visit(state_pass *pass) { state_pool(pass, &maps, map_visit); }

tile_map *map_get(brasa_tilemap handle) { return pool_get(&maps, handle); }

brasa_status map_get_layer(brasa_tilemap handle, int32_t index, tile_map **map, map_layer **found) {
  *map = map_get(handle);
  if (!*map) return 0;
  if (index < 0 || index >= (*map)->layers.count) return fail("the map has no layer %d", index);
  *found = (*map)->layers.items[index];
  return BRASA_OK;
}

brasa_tilemap brasa_map_new(const brasa_map_grid *grid) {
  projection layout;
  brasa_tilemap handle;
  tile_map *map = projection_make(grid, &layout) ? pool_add(&maps, &handle) : NULL;
  if (!map) return 0;
  state_keep(visit, destroy_all);
  map->layout = layout;
  return handle;
}

brasa_status brasa_tilemap_destroy(brasa_tilemap self) {
  tile_map *map = map_get(self);
  if (!map) return 0;
  release(map);
  pool_remove(&maps, self);
  return BRASA_OK;
}

brasa_status brasa_tilemap_add_layer(brasa_tilemap self, const brasa_layer_options *options, int32_t *index) {
  tile_map *map = map_get(self);
  if (!map) return 0;
  if (map->layers.count == BRASA_MAP_LAYER_LIMIT)
    return fail("a map cannot have over %d layers", BRASA_MAP_LAYER_LIMIT);
  if (!(options->scale > 0)) return fail("a layer's scale must be above 0, not %g", options->scale);
  projection layout = map->layout;
  brasa_map_grid own = {
      .tile_width = options->cell, .tile_height = options->cell, .columns = options->columns, .rows = options->rows};
  if (options->cell != 0 && !projection_make(&own, &layout)) return 0;
  if (!array_reserve(map->layers, map->layers.count + 1)) return 0;
  map_layer *added = malloc(sizeof *added);
  if (!added) return fail("out of memory");
  *added = (map_layer){.options = *options, .layout = layout, .filled = NO_CELLS, .stamp_bounds = NO_BOX};
  *index = map->layers.count;
  map->layers.items[map->layers.count++] = added;
  return BRASA_OK;
}

static brasa_status check_position(int64_t column, int64_t row) {
  return (llabs(column) <= BRASA_MAP_POSITION_LIMIT && llabs(row) <= BRASA_MAP_POSITION_LIMIT) ||
         fail("the cell %.0f, %.0f lies over %d cells from the origin", (double)column, (double)row,
              BRASA_MAP_POSITION_LIMIT);
}

brasa_status map_fill(tile_map *map, map_layer *into, map_cell first, const uint32_t *values, int32_t count,
                      uint32_t base) {
  if (!check_position(first.column, first.row) || !check_position((int64_t)first.column + count - 1, first.row))
    return 0;
  uint32_t *chunk_row = NULL;
  int32_t leftmost = INT32_MAX, rightmost = INT32_MIN;
  float reach = into->reach;
  for (int32_t i = 0; i < count; i++) {
    int32_t column = first.column + i, place = column & (CHUNK_SIZE - 1);
    if (place == 0) chunk_row = NULL;
    if (!(values[i] & CELL_NUMBER)) continue;
    const map_tile *tile = tileset_find(&map->set, values[i] + base);
    if (!tile)
      return fail("the cell %d, %d holds the tile %u, which is in none of the map's tilesets", column, first.row,
                  values[i] & CELL_NUMBER);
    if (!chunk_row) chunk_row = cells_reach(&into->cells, column - place, first.row);
    if (!chunk_row) return 0;
    chunk_row[place] = values[i] + base;
    reach = tile->reach > reach ? tile->reach : reach;
    leftmost = least(leftmost, column);
    rightmost = column;
  }
  if (leftmost <= rightmost)
    into->filled = range_with(range_with(into->filled, leftmost, first.row), rightmost, first.row);
  into->reach = reach;
  into->version++;
  return BRASA_OK;
}

brasa_status brasa_tilemap_fill_row(brasa_tilemap self, int32_t index, int32_t column, int32_t row,
                                    const uint32_t *values, int32_t values_count) {
  tile_map *map;
  map_layer *into;
  return map_get_layer(self, index, &map, &into) &&
         map_fill(map, into, (map_cell){column, row}, values, values_count, 0);
}

brasa_status brasa_tilemap_add_stamp(brasa_tilemap self, int32_t index, const brasa_stamp *stamp) {
  tile_map *map;
  map_layer *into;
  const map_tile *tile = map_get_layer(self, index, &map, &into) ? tileset_get(&map->set, stamp->value) : NULL;
  if (!tile) return 0;
  tile_placing placing = tile_as_stamp(tile, stamp);
  map_box box = tile_placed_box(tile, &placing);
  if (!box_holds(box_grown((map_box){0}, 1e14), box)) return fail("it lies too far from the origin");
  map_point centre = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
  into->stamp_bounds = box_around(into->stamp_bounds, box);
  into->version++;
  return array_push(into->stamps, (map_stamp){*stamp, box, projection_cell_at(&into->layout, centre)});
}

brasa_status brasa_tilemap_get(brasa_tilemap self, int32_t index, int32_t column, int32_t row, uint32_t *value) {
  tile_map *map;
  map_layer *from;
  if (!map_get_layer(self, index, &map, &from)) return 0;
  *value = cells_get(&from->cells, column, row);
  return BRASA_OK;
}

static cell_range grid_cells(const brasa_map_grid *grid) {
  return (cell_range){0, 0, grid->columns - 1, grid->rows - 1};
}

brasa_status brasa_tilemap_set(brasa_tilemap self, int32_t index, int32_t column, int32_t row, uint32_t value) {
  tile_map *map;
  map_layer *into;
  if (!map_get_layer(self, index, &map, &into) || !check_position(column, row)) return 0;
  const brasa_map_grid *grid = &into->layout.grid;
  if (!grid->infinite && !range_holds(grid_cells(grid), column, row))
    return fail("the cell %d, %d lies outside the map, whose last is %d, %d", column, row, grid->columns - 1,
                grid->rows - 1);
  value = value & CELL_NUMBER ? value : 0;
  if (value && !tileset_get(&map->set, value)) return 0;
  uint32_t before = cells_get(&into->cells, column, row);
  if (before == value && into->stamps.count == 0) return BRASA_OK;
  if (before && !map_is_edited(into, column, row) && !cells_set(&into->loaded, column, row, before)) return 0;
  uint32_t *bits = cells_reach(&into->edited, column >> 5, row);
  if (!bits || !collision_edit(map, into, column, row, before, value)) return 0;
  *bits |= 1U << (column & 31);
  into->version++;
  return value ? map_fill(map, into, (map_cell){column, row}, &value, 1, 0) : cells_set(&into->cells, column, row, 0);
}

brasa_cell_edit *brasa_tilemap_edits(brasa_tilemap self, int32_t index, int32_t *count) {
  tile_map *map;
  map_layer *from;
  if (!map_get_layer(self, index, &map, &from) || !array_reserve(edits, 1)) return NULL;
  edits.count = 0;
  for (int32_t i = 0; i < from->edited.chunks.count; i++) {
    const cell_chunk *chunk = from->edited.chunks.items[i];
    for (int place = 0; place < CHUNK_AREA; place++) {
      for (uint32_t bits = chunk->values[place]; bits; bits &= bits - 1) {
        int32_t column = (chunk->column + place % CHUNK_SIZE) * 32 + __builtin_ctz(bits);
        int32_t row = chunk->row + place / CHUNK_SIZE;
        brasa_cell_edit edit = {column, row, cells_get(&from->loaded, column, row),
                                cells_get(&from->cells, column, row)};
        if (!array_push(edits, edit)) return NULL;
      }
    }
  }
  *count = edits.count;
  return edits.items;
}

// The grid of a layer with its offset, or the map's own for the index -1.
static const projection *grid_of(brasa_tilemap self, int32_t index, map_point *offset) {
  tile_map *map = map_get(self);
  map_layer *found;
  *offset = (map_point){0, 0};
  if (index == -1) return map ? &map->layout : NULL;
  if (!map_get_layer(self, index, &map, &found)) return NULL;
  *offset = (map_point){found->options.x, found->options.y};
  return &found->layout;
}

brasa_status brasa_tilemap_cell_at(brasa_tilemap self, int32_t index, double x, double y, int32_t *column,
                                   int32_t *row) {
  map_point offset;
  const projection *layout = grid_of(self, index, &offset);
  if (!layout) return 0;
  map_cell cell = projection_cell_at(layout, (map_point){x - offset.x, y - offset.y});
  *column = cell.column;
  *row = cell.row;
  return BRASA_OK;
}

brasa_status brasa_tilemap_centre(brasa_tilemap self, int32_t index, int32_t column, int32_t row, double *x,
                                  double *y) {
  map_point offset;
  const projection *layout = grid_of(self, index, &offset);
  if (!layout) return 0;
  map_point centre = projection_centre(layout, column, row);
  *x = centre.x + offset.x;
  *y = centre.y + offset.y;
  return BRASA_OK;
}

cell_range map_extent(const tile_map *map) {
  if (!map->layout.grid.infinite) return grid_cells(&map->layout.grid);
  cell_range extent = NO_CELLS;
  for (int32_t i = 0; i < map->layers.count; i++) {
    cell_range filled = map->layers.items[i]->filled;
    if (range_is_empty(filled)) continue;
    extent = range_with(range_with(extent, filled.first_column, filled.first_row), filled.last_column, filled.last_row);
  }
  return extent;
}

brasa_status brasa_tilemap_bounds(brasa_tilemap self, double *x, double *y, double *w, double *h) {
  const tile_map *map = map_get(self);
  if (!map) return 0;
  cell_range extent = map_extent(map);
  map_box box = range_is_empty(extent) ? (map_box){0} : projection_box(&map->layout, extent);
  *x = box.left;
  *y = box.top;
  *w = box.right - box.left;
  *h = box.bottom - box.top;
  return BRASA_OK;
}
