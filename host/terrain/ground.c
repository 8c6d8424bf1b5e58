#include "brasa/ground.h"

#include <math.h>

#include "physics/tiles.h"

typedef struct {
  tile_grid *grid; // apart from the pool, whose items move
  brasa_world world;
  double peak;
} ground;

static pool grounds = POOL("ground", ground);

static void release(void *item) {
  ground *self = item;
  if (!self->grid) return;
  tile_grid_free(self->grid);
  free(self->grid);
}

static void release_all(void) { pool_clear(&grounds, release); }

static void visit_ground(state_pass *pass, void *item) {
  ground *self = item;
  state_block(pass, &self->grid, sizeof *self->grid);
  tile_grid_visit(pass, self->grid);
}

static void visit(state_pass *pass) { state_pool(pass, &grounds, visit_ground); }

// The grid is one row of cells as tall as the ground. A cell holds as few columns as the limit on shapes allows.
static brasa_status fill(ground *self, const double *heights, int32_t columns, double step, double depth) {
  double lowest = heights[0];
  self->peak = heights[0];
  for (int32_t i = 1; i <= columns; i++) {
    lowest = fmin(lowest, heights[i]);
    self->peak = fmax(self->peak, heights[i]);
  }
  tile_grid *grid = self->grid;
  int32_t in_cell = (columns + TILE_SHAPE_LIMIT - 1) / TILE_SHAPE_LIMIT;
  double bottom = self->peak - lowest + depth;
  grid->cell_width = step * in_cell;
  grid->cell_height = bottom;
  if (!array_reserve(grid->pieces, columns)) return 0;
  for (int32_t i = 0; i < columns; i++) {
    int32_t place = i % in_cell;
    if (place == 0 && !(array_push(grid->shapes, (tile_shape){.first_piece = i, .solid = true}) &&
                        tile_grid_set(grid, i / in_cell, 0, (uint16_t)grid->shapes.count)))
      return 0;
    grid->shapes.items[grid->shapes.count - 1].piece_count++;
    grid->pieces.items[grid->pieces.count++] = (tile_piece){
        place * step, (place + 1) * step, self->peak - heights[i], self->peak - heights[i + 1], bottom, bottom};
  }
  return BRASA_OK;
}

brasa_ground brasa_ground_create(brasa_world world, const double *heights, int32_t heights_count, double step,
                                 double depth, double x, double y, uint32_t owner) {
  if (heights_count < 2 || heights_count - 1 > BRASA_GROUND_COLUMN_LIMIT || !(step > 0 && depth > 0))
    return fail("ground needs from 1 to %d columns, and a step and a depth above 0", BRASA_GROUND_COLUMN_LIMIT);
  state_keep(visit, release_all);
  brasa_ground handle;
  ground *made = pool_add(&grounds, &handle);
  if (!made) return 0;
  *made = (ground){.grid = calloc(1, sizeof *made->grid), .world = world};
  if (made->grid)
    made->grid->owner = owner;
  else
    error_set("out of memory");
  if (made->grid && fill(made, heights, heights_count - 1, step, depth) && brasa_ground_place(handle, x, y))
    return handle;
  brasa_ground_destroy(handle);
  return 0;
}

brasa_status brasa_ground_place(brasa_ground self, double x, double y) {
  ground *found = pool_get(&grounds, self);
  if (!found) return 0;
  found->grid->x = x;
  found->grid->y = y - found->peak;
  return physics_attach(found->world, found->grid);
}

brasa_status brasa_ground_destroy(brasa_ground self) {
  ground *found = pool_get(&grounds, self);
  if (!found) return 0;
  physics_detach(found->world, found->grid);
  release(found);
  pool_remove(&grounds, self);
  return BRASA_OK;
}
