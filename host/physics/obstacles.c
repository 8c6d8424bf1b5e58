#include "physics/obstacles.h"

#include "core/numbers.h"

typedef struct {
  const attachment *attached;
  area bounds;
  obstacle_visitor *visit;
  void *context;
} tile_search;

typedef struct {
  int32_t first_column, first_row, last_column, last_row;
} cell_range;

static void visit_shape(const tile_search *search, int32_t number, double x, double y, identity who) {
  const tile_grid *grid = search->attached->grid;
  if (number == 0 || number > grid->shapes.count) return;
  const tile_shape *shape = &grid->shapes.items[number - 1];
  who.serial = search->attached->serial;
  who.trigger = shape->trigger;
  for (int32_t i = 0; i < shape->piece_count; i++) {
    const tile_piece *piece = &grid->pieces.items[shape->first_piece + i];
    obstacle found = {{x + piece->left, x + piece->right, y + piece->top_left, y + piece->top_right,
                       y + piece->bottom_left, y + piece->bottom_right},
                      who,
                      grid->owner,
                      shape->solid,
                      shape->one_way};
    if (areas_touch(piece_area(&found.piece), search->bounds)) search->visit(&found, search->context);
  }
}

static void visit_chunk(const tile_search *search, const tile_chunk *chunk, cell_range range) {
  if (!chunk->cells) return;
  const tile_grid *grid = search->attached->grid;
  int64_t left = (int64_t)chunk->x * TILE_CHUNK_SIZE, top = (int64_t)chunk->y * TILE_CHUNK_SIZE;
  int64_t first_column = range.first_column > left ? range.first_column : left;
  int64_t first_row = range.first_row > top ? range.first_row : top;
  for (int64_t row = first_row; row <= range.last_row && row < top + TILE_CHUNK_SIZE; row++) {
    for (int64_t column = first_column; column <= range.last_column && column < left + TILE_CHUNK_SIZE; column++) {
      uint16_t number = chunk->cells[tile_place_in_chunk((int32_t)column, (int32_t)row)];
      if (!number) continue;
      visit_shape(search, number, grid->x + (double)column * grid->cell_width,
                  grid->y + (double)row * grid->cell_height,
                  (identity){.column = (int32_t)column, .row = (int32_t)row});
    }
  }
}

// The cell at a position counted in cells, or the nearer of `first` and `last`.
static int32_t cell_within(double position, int32_t first, int32_t last) {
  return (int32_t)(first + (int64_t)(clamp(position, first, last) - first));
}

static void visit_cells(const tile_search *search) {
  const tile_grid *grid = search->attached->grid;
  if (grid->chunk_count == 0) return;
  area cells = {(search->bounds.left - grid->x) / grid->cell_width, (search->bounds.top - grid->y) / grid->cell_height,
                (search->bounds.right - grid->x) / grid->cell_width,
                (search->bounds.bottom - grid->y) / grid->cell_height};
  if (!areas_touch(cells, (area){grid->first_column, grid->first_row, grid->last_column + 1.0, grid->last_row + 1.0}))
    return;
  cell_range range = {cell_within(cells.left, grid->first_column, grid->last_column),
                      cell_within(cells.top, grid->first_row, grid->last_row),
                      cell_within(cells.right, grid->first_column, grid->last_column),
                      cell_within(cells.bottom, grid->first_row, grid->last_row)};
  int32_t left = range.first_column >> TILE_CHUNK_BITS, right = range.last_column >> TILE_CHUNK_BITS;
  int32_t top = range.first_row >> TILE_CHUNK_BITS, bottom = range.last_row >> TILE_CHUNK_BITS;
  if ((int64_t)(right - left + 1) * (bottom - top + 1) > grid->chunk_capacity) {
    for (int32_t i = 0; i < grid->chunk_capacity; i++) visit_chunk(search, &grid->chunks[i], range);
    return;
  }
  for (int32_t y = top; y <= bottom; y++)
    for (int32_t x = left; x <= right; x++) visit_chunk(search, tile_grid_chunk(grid, x, y), range);
}

static void visit_grid(attachment *attached, area bounds, obstacle_visitor *visit, void *context) {
  tile_search search = {attached, bounds, visit, context};
  const tile_grid *grid = attached->grid;
  visit_cells(&search);
  for (int32_t i = 0, count = broad_find(&attached->loose, broad_edges(bounds), 0); i < count; i++) {
    int32_t id = attached->loose.found.items[i];
    if (id > grid->loose.count) continue;
    const tile_loose *loose = &grid->loose.items[id - 1];
    visit_shape(&search, loose->shape, grid->x + loose->x, grid->y + loose->y,
                (identity){.slot = -id, .column = loose->column, .row = loose->row});
  }
}

static void visit_outline(obstacle found, area bounds, obstacle_visitor *visit, void *context) {
  tile_piece pieces[OUTLINE_PIECE_LIMIT];
  for (int32_t i = 0, count = outlines->cut(found.who.slot, pieces); i < count; i++) {
    found.piece = pieces[i];
    if (areas_touch(piece_area(&found.piece), bounds)) visit(&found, context);
  }
}

static void visit_bodies(const space *in, broad_phase *broad, area bounds, int32_t except, obstacle_visitor *visit,
                         void *context) {
  for (int32_t i = 0, count = broad_find(broad, broad_edges(bounds), except); i < count; i++) {
    obstacle found = obstacle_of(broad->found.items[i]);
    if (!bodies[found.who.slot].outline)
      visit(&found, context);
    else if (!in->ignores_outlines)
      visit_outline(found, bounds, visit, context);
  }
}

void obstacles_visit(space *in, area bounds, int sorts, int32_t except, obstacle_visitor *visit, void *context) {
  bounds = area_grown(bounds, SKIN);
  if (sorts & SOLID_BODIES) visit_bodies(in, &in->solids, bounds, except, visit, context);
  if (sorts & TRIGGER_BODIES) visit_bodies(in, &in->triggers, bounds, except, visit, context);
  for (int32_t i = 0; (sorts & TILES) && i < in->grids.count; i++)
    visit_grid(&in->grids.items[i], bounds, visit, context);
}

brasa_contact obstacle_contact(const obstacle *found) {
  if (found->who.slot > 0) return (brasa_contact){.other = found->who.slot};
  area bounds = piece_area(&found->piece);
  return (brasa_contact){.column = found->who.column,
                         .row = found->who.row,
                         .trigger = found->who.trigger,
                         .owner = found->owner,
                         .tile_x = (bounds.left + bounds.right) / 2,
                         .tile_y = (bounds.top + bounds.bottom) / 2};
}

// How much of a face the box covers when it gets there.
static double breadth(const sweep *movement, const obstacle *found, const impact *at) {
  if (at->corner) return -1;
  box there = movement->from;
  there.x += movement->dx * at->time;
  there.y += movement->dy * at->time;
  area a = box_area(there), b = piece_area(&found->piece);
  return at->ny != 0 ? lesser(a.right, b.right) - greater(a.left, b.left)
                     : lesser(a.bottom, b.bottom) - greater(a.top, b.top);
}

static void try_obstacle(const obstacle *found, void *context) {
  sweep *movement = context;
  impact at;
  outcome result = sweep_piece(movement->from, movement->dx, movement->dy, &found->piece, movement->skin, &at);
  if (result == MISSES || !movement->stops(movement, found, result, &at)) return;
  if (movement->hit) {
    if (at.order > movement->at.order) return;
    if (at.order == movement->at.order &&
        breadth(movement, found, &at) <= breadth(movement, &movement->first, &movement->at))
      return;
  }
  movement->hit = true;
  movement->first = *found;
  movement->at = at;
}

bool obstacles_sweep(space *in, sweep *movement) {
  // A long way is searched a stretch at a time, which ends early and does not look at all that lies beside a diagonal.
  double length = greater(fabs(movement->dx), fabs(movement->dy));
  double stretch = greater(64, 2 * greater(movement->from.half_width, movement->from.half_height));
  movement->hit = false;
  for (double done = 0; done < 1 && !(movement->hit && movement->at.order <= done);) {
    double share = length > stretch ? lesser(greater(stretch / length, done / 32), 1 - done) : 1;
    box from = movement->from;
    from.x += movement->dx * done;
    from.y += movement->dy * done;
    obstacles_visit(in, swept_area(from, movement->dx * share, movement->dy * share), movement->sorts, movement->except,
                    try_obstacle, movement);
    done = share == 1 - done ? 1 : done + share;
  }
  return movement->hit;
}
