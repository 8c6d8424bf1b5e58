#include "map/collision.h"

#include "map/map.h"
#include "map/pieces.h"

enum { BUCKET_CELLS = 2, LARGE_BUCKET_COUNT = 256, LOOSE_LIMIT = 1 << 22 };

static bool acts_alike(const tile_shape *shape, const tile_outline *outline) {
  return shape->solid == outline->solid && shape->one_way == outline->one_way && shape->trigger == outline->trigger;
}

// An outline's corners, placed. Without any of its own it has the cell's, or the whole tile's if there is no cell.
static int32_t place_outline(const tile_set *set, const tile_outline *outline, const map_tile *tile,
                             const tile_placing *placing, const projection *cell, map_point *corners) {
  for (int32_t i = 0; i < outline->corner_count; i++) {
    map_point corner = set->corners.items[outline->first_corner + i];
    corners[i] = tile_place(placing, corner.x, corner.y);
  }
  if (outline->corner_count > 0) return outline->corner_count;
  if (cell) return projection_outline(cell, corners);
  for (int i = 0; i < 4; i++) corners[i] = tile_place(placing, i == 1 || i == 2 ? tile->w : 0, i >= 2 ? tile->h : 0);
  return 4;
}

// Makes a shape of each group of a tile's outlines that act alike.
static brasa_status add_shapes(const tile_set *set, map_layer *holder, const map_tile *tile,
                               const tile_placing *placing, const projection *cell, shape_run *run) {
  tile_grid *grid = &holder->collision.grid;
  const map_tile *outlined = tile->outline_count ? tile : tileset_find(set, (uint32_t)holder->options.filler);
  *run = (shape_run){.first = (uint16_t)(grid->shapes.count + 1)};
  for (int32_t i = 0; outlined && i < outlined->outline_count; i++) {
    const tile_outline *outline = &set->outlines.items[outlined->first_outline + i];
    map_point corners[BRASA_MAP_OUTLINE_LIMIT];
    int32_t first = grid->pieces.count;
    if (!outline->solid && !outline->trigger) continue;
    if (!pieces_cut(grid, corners, place_outline(set, outline, tile, placing, cell, corners))) return 0;
    if (grid->pieces.count == first) continue;
    if (run->count == 0 || !acts_alike(&grid->shapes.items[grid->shapes.count - 1], outline)) {
      if (grid->shapes.count == TILE_SHAPE_LIMIT)
        return fail("a layer cannot have over %d different collision shapes", TILE_SHAPE_LIMIT);
      if (!array_push(grid->shapes, (tile_shape){first, 0, outline->trigger, outline->solid, outline->one_way}))
        return 0;
      run->count++;
    }
    grid->shapes.items[grid->shapes.count - 1].piece_count += grid->pieces.count - first;
  }
  return BRASA_OK;
}

static inline bool may_collide(const tile_set *set, const map_layer *holder, uint32_t value) {
  const map_tile *tile = tileset_find(set, value);
  return tile && (tile->outline_count > 0 || holder->options.filler != 0);
}

// The shapes of a cell's value, which are made when they are first asked for.
static brasa_status run_of(const tile_set *set, map_layer *holder, uint32_t value, shape_run *run) {
  *run = (shape_run){0};
  if (!may_collide(set, holder, value)) return BRASA_OK;
  const map_tile *tile = tileset_find(set, value);
  layer_collision *collision = &holder->collision;
  uint32_t *place =
      cells_reach(&collision->run_places, (int32_t)(value & CELL_NUMBER), (int32_t)(value >> CELL_FLAGS_SHIFT));
  if (!place) return 0;
  if (*place) {
    *run = collision->runs.items[*place - 1];
    return BRASA_OK;
  }
  const projection *layout = &holder->layout;
  tile_placing placing = tile_in_cell(tile, value, layout);
  if (!add_shapes(set, holder, tile, &placing, layout, run)) return 0;
  for (int i = run->count - 1; i >= 0 && layout->grid.orientation == BRASA_ORIENTATION_ORTHOGONAL; i--) {
    map_box box = pieces_box(&collision->grid, &collision->grid.shapes.items[run->first + i - 1]);
    if (box_holds((map_box){0, 0, layout->width, layout->height}, box)) run->in_cell = (uint16_t)(run->first + i);
  }
  if (!array_push(collision->runs, *run)) return 0;
  *place = (uint32_t)collision->runs.count;
  return BRASA_OK;
}

static bool has_loose(shape_run run) { return run.count > (run.in_cell != 0); }

static cell_range cells_under(map_box box, double width, double height) {
  return (cell_range){cell_floor(box.left / width), cell_floor(box.top / height), cell_floor(box.right / width),
                      cell_floor(box.bottom / height)};
}

static cell_range buckets_under(const tile_grid *grid, map_box box) {
  return cells_under(box, grid->cell_width * BUCKET_CELLS, grid->cell_height * BUCKET_CELLS);
}

static brasa_status link_loose(layer_collision *collision, map_box box) {
  cell_range range = buckets_under(&collision->grid, box);
  int32_t loose = collision->grid.loose.count - 1;
  collision->loose_bounds = box_around(collision->loose_bounds, box);
  if ((range.last_column - range.first_column + 1.0) * (range.last_row - range.first_row + 1.0) > LARGE_BUCKET_COUNT) {
    if (!array_push(collision->links, (loose_link){loose, collision->large})) return 0;
    collision->large = collision->links.count;
    return BRASA_OK;
  }
  for (int32_t row = range.first_row; row <= range.last_row; row++) {
    for (int32_t column = range.first_column; column <= range.last_column; column++) {
      uint32_t *head = cells_reach(&collision->buckets, column, row);
      if (!head || !array_push(collision->links, (loose_link){loose, (int32_t)*head})) return 0;
      *head = (uint32_t)collision->links.count;
    }
  }
  return BRASA_OK;
}

static brasa_status add_loose(layer_collision *collision, shape_run run, map_point origin, map_cell cell) {
  tile_grid *grid = &collision->grid;
  for (int shape = run.first; shape < run.first + run.count; shape++) {
    if (shape == run.in_cell) continue;
    if (grid->loose.count == LOOSE_LIMIT)
      return fail("a layer cannot have over %d collision shapes outside rectangular cells", LOOSE_LIMIT);
    map_box box = box_moved(pieces_box(grid, &grid->shapes.items[shape - 1]), origin.x, origin.y);
    if (!array_push(grid->loose, (tile_loose){origin.x, origin.y, cell.column, cell.row, (uint16_t)shape}) ||
        !link_loose(collision, box))
      return 0;
  }
  return BRASA_OK;
}

static brasa_status add_chunk(const tile_set *set, map_layer *holder, const cell_chunk *chunk) {
  for (int place = 0; place < CHUNK_AREA; place++) {
    if (!may_collide(set, holder, chunk->values[place])) continue;
    map_cell cell = {chunk->column + place % CHUNK_SIZE, chunk->row + place / CHUNK_SIZE};
    shape_run run;
    if (!run_of(set, holder, chunk->values[place], &run)) return 0;
    if (run.in_cell && !tile_grid_set(&holder->collision.grid, cell.column, cell.row, run.in_cell)) return 0;
    if (has_loose(run) &&
        !add_loose(&holder->collision, run, projection_corner(&holder->layout, cell.column, cell.row), cell))
      return 0;
  }
  return BRASA_OK;
}

static brasa_status add_stamp(const tile_set *set, map_layer *holder, int32_t index) {
  layer_collision *collision = &holder->collision;
  const map_stamp *stamp = &holder->stamps.items[index];
  shape_run run;
  if (stamp->placed.stacked) { // it shares the shapes of its like, of which a level may have very many
    if (!run_of(set, holder, stamp->placed.value, &run)) return 0;
    run.in_cell = 0;
    return !map_stamp_stays(holder, stamp) ||
           add_loose(collision, run, (map_point){stamp->box.left, stamp->box.top}, stamp->owner);
  }
  while (collision->stamp_runs.count < index)
    if (!array_push(collision->stamp_runs, (shape_run){0})) return 0;
  if (collision->stamp_runs.count == index) {
    const map_tile *tile = tileset_find(set, stamp->placed.value);
    tile_placing placing = tile_as_stamp(tile, &stamp->placed);
    if (!add_shapes(set, holder, tile, &placing, NULL, &run) || !array_push(collision->stamp_runs, run)) return 0;
  }
  return add_loose(collision, collision->stamp_runs.items[index], (map_point){0, 0}, stamp->owner);
}

static brasa_status attach(const tile_map *map, layer_collision *collision) {
  if (collision->grid.shapes.count == 0) return BRASA_OK;
  collision->attached = true;
  return physics_attach(map->world, &collision->grid);
}

static brasa_status rebuild(const tile_map *map, map_layer *holder) {
  layer_collision *collision = &holder->collision;
  collision->grid.loose.count = collision->links.count = collision->large = 0;
  collision->loose_bounds = NO_BOX;
  cells_free(&collision->buckets);
  brasa_status status = BRASA_OK;
  for (int32_t i = 0; status && i < holder->cells.chunks.count; i++)
    status = add_chunk(&map->set, holder, holder->cells.chunks.items[i]);
  for (int32_t i = 0; status && i < holder->stamps.count; i++) status = add_stamp(&map->set, holder, i);
  collision->stale = !status;
  if (!status && !collision->attached) return 0; // physics has nothing of it to bring up to date
  return attach(map, collision) && status;
}

static bool collides(const tile_map *map, const map_layer *holder) {
  return map->world && holder->options.collides && map->set.outlines.count > 0;
}

tile_map *collision_settled_map(brasa_tilemap handle) {
  tile_map *map = map_get(handle);
  for (int32_t i = 0; map && i < map->layers.count; i++)
    if (map->layers.items[i]->collision.stale && !rebuild(map, map->layers.items[i])) return NULL;
  return map;
}

brasa_status brasa_tilemap_settle(brasa_tilemap self) { return collision_settled_map(self) != NULL; }

brasa_status brasa_tilemap_attach(brasa_tilemap self, brasa_world world, uint32_t owner) {
  tile_map *map = map_get(self);
  if (!map) return 0;
  if (map->world) return fail("the map is already attached");
  map->world = world;
  for (int32_t i = 0; i < map->layers.count; i++) {
    map_layer *holder = map->layers.items[i];
    holder->collision.grid = (tile_grid){.x = holder->options.x,
                                         .y = holder->options.y,
                                         .cell_width = holder->layout.width,
                                         .cell_height = holder->layout.height,
                                         .owner = owner};
    holder->collision.stale = collides(map, holder);
  }
  return brasa_tilemap_settle(self);
}

// Physics knows a grid by its address, so the two layers change places in memory.
brasa_status brasa_tilemap_succeed(brasa_tilemap self, int32_t index, brasa_tilemap old, int32_t old_index) {
  tile_map *map, *old_map;
  map_layer *heir, *former;
  if (!map_get_layer(self, index, &map, &heir) || !map_get_layer(old, old_index, &old_map, &former)) return 0;
  if (!heir->collision.attached || !former->collision.attached || map->world != old_map->world) return BRASA_OK;
  map_layer moved = *heir;
  *heir = *former;
  *former = moved;
  map->layers.items[index] = former;
  old_map->layers.items[old_index] = heir;
  return attach(map, &former->collision) && attach(old_map, &heir->collision);
}

brasa_status collision_edit(tile_map *map, map_layer *edited, int32_t column, int32_t row, uint32_t before,
                            uint32_t value) {
  if (!collides(map, edited)) return BRASA_OK;
  layer_collision *collision = &edited->collision;
  shape_run old, run;
  if (!run_of(&map->set, edited, before, &old) || !run_of(&map->set, edited, value, &run)) return 0;
  collision->stale |= has_loose(old) || has_loose(run) || (edited->stamps.count && collision->grid.loose.count);
  return tile_grid_set(&collision->grid, column, row, run.in_cell) && (collision->attached || attach(map, collision));
}

typedef struct {
  piece_test test;
  void *context;
} search;

static bool any_in_shape(const tile_grid *grid, const tile_shape *shape, double x, double y, search wanted) {
  for (int32_t i = 0; shape && i < shape->piece_count; i++)
    if (wanted.test(&grid->pieces.items[shape->first_piece + i], (map_point){grid->x + x, grid->y + y}, shape,
                    wanted.context))
      return true;
  return false;
}

static bool any_in_list(const layer_collision *collision, int32_t link, search wanted) {
  const tile_grid *grid = &collision->grid;
  for (; link; link = collision->links.items[link - 1].next) {
    const tile_loose *loose = &grid->loose.items[collision->links.items[link - 1].loose];
    if (any_in_shape(grid, &grid->shapes.items[loose->shape - 1], loose->x, loose->y, wanted)) return true;
  }
  return false;
}

static bool any_in_layer(layer_collision *collision, map_box box, search wanted) {
  const tile_grid *grid = &collision->grid;
  cell_range range = grid->chunk_count ? cells_under(box, grid->cell_width, grid->cell_height) : NO_CELLS;
  for (int32_t row = range.first_row; row <= range.last_row; row++)
    for (int32_t column = range.first_column; column <= range.last_column; column++)
      if (any_in_shape(grid, tile_grid_at(grid, column, row), column * grid->cell_width, row * grid->cell_height,
                       wanted))
        return true;
  range = grid->loose.count ? buckets_under(grid, box) : NO_CELLS;
  for (int32_t row = range.first_row; row <= range.last_row; row++)
    for (int32_t column = range.first_column; column <= range.last_column; column++)
      if (any_in_list(collision, (int32_t)cells_get(&collision->buckets, column, row), wanted)) return true;
  return any_in_list(collision, collision->large, wanted);
}

bool collision_any(const tile_map *map, map_box box, piece_test test, void *context) {
  for (int32_t i = map->layers.count - 1; i >= 0; i--) {
    layer_collision *collision = &map->layers.items[i]->collision;
    if (collision->attached &&
        any_in_layer(collision, box_moved(box, -collision->grid.x, -collision->grid.y), (search){test, context}))
      return true;
  }
  return false;
}

map_box collision_bounds(const tile_map *map) {
  map_box bounds = NO_BOX;
  for (int32_t i = 0; i < map->layers.count; i++) {
    const map_layer *holder = map->layers.items[i];
    if (!holder->collision.attached) continue;
    map_box own = box_around(projection_box(&holder->layout, holder->filled), holder->collision.loose_bounds);
    bounds = box_around(bounds, box_moved(own, holder->options.x, holder->options.y));
  }
  return bounds;
}

void collision_free(layer_collision *collision, brasa_world world) {
  if (collision->attached) physics_detach(world, &collision->grid);
  tile_grid_free(&collision->grid);
  array_free(collision->runs);
  array_free(collision->stamp_runs);
  array_free(collision->links);
  cells_free(&collision->run_places);
  cells_free(&collision->buckets);
}
