#include "map/quads.h"

#include "core/lifetime.h"
#include "gfx/pixels.h"

typedef struct {
  const tile_set *set;
  map_layer *shown;
  layer_mesh *mesh;
  int32_t stride;
  double swell; // by which a thinned-out tile grows, to cover for those left out
  map_box area; // where the corners of the cells to draw lie
} builder;

static ARRAY(mesh_vertex) built;

static void free_built(void) { array_free(built); }

static brasa_status extend_run(layer_mesh *mesh, uint32_t key, bool colored, bool slanted) {
  if (mesh->runs.count == 0 || mesh->runs.items[mesh->runs.count - 1].key != key)
    if (!array_push(mesh->runs, (mesh_run){.key = key, .first = built.count / 4})) return 0;
  mesh_run *run = &mesh->runs.items[mesh->runs.count - 1];
  run->count++;
  run->colored |= colored;
  run->slanted |= slanted;
  return BRASA_OK;
}

// `placing` is from the mesh's origin.
static brasa_status add_quad(const builder *with, const map_tile *tile, const tile_placing *placing, double opacity) {
  const map_tile *frame = &with->set->tiles.items[tile->shown];
  with->mesh->animated |= tile->frame_count > 1;
  uint32_t alpha = (uint32_t)((frame->color >> 24) * clamp(opacity, 0, 1) + 0.5), key = 0;
  int32_t left = 0, top = 0, right = 0, bottom = 0;
  if (frame->picture >= 0) {
    const tile_picture *picture = &with->set->pictures.items[frame->picture];
    key = picture->key;
    left = picture->texels[0] + frame->x;
    top = picture->texels[1] + frame->y;
    right = left + (int32_t)frame->w;
    bottom = top + (int32_t)frame->h;
    if (right > picture->texels[2] || bottom > picture->texels[3]) return BRASA_OK; // the image has shrunk or gone
  }
  if (alpha == 0 || built.count == QUAD_LIMIT * 4) return BRASA_OK;
  const double *matrix = placing->matrix;
  bool upright = (matrix[1] == 0 && matrix[2] == 0) || (matrix[0] == 0 && matrix[3] == 0);
  uint32_t color = color_premultiply((frame->color & 0xffffff) | alpha << 24);
  if (!array_reserve(built, built.count + 4) || !extend_run(with->mesh, key, color != 0xffffffff, !upright)) return 0;
  mesh_vertex *vertices = built.items + built.count;
  built.count += 4;
  for (int i = 0; i < 4; i++) {
    map_point corner = tile_place(placing, i & 1 ? tile->w : 0, i & 2 ? tile->h : 0);
    vertices[i] = (mesh_vertex){
        corner.x, corner.y, {i & 1 ? right : left, i & 2 ? bottom : top}, {left, top, right, bottom}, color, upright};
  }
  return BRASA_OK;
}

// `column` and `row` count strides.
static brasa_status add_cell(const builder *with, int32_t column, int32_t row) {
  column *= with->stride;
  row *= with->stride;
  uint32_t value = cells_get(&with->shown->cells, column, row);
  if (!value) return BRASA_OK;
  map_point corner = projection_picture_corner(&with->shown->layout, column, row);
  if (!box_touches(with->area, (map_box){corner.x, corner.y, corner.x, corner.y})) return BRASA_OK;
  const map_tile *tile = tileset_find(with->set, value);
  tile_placing placing = tile_in_cell(tile, value, &with->shown->layout);
  for (int i = 0; i < 4; i++) placing.matrix[i] *= with->swell;
  placing.origin.x = placing.origin.x * with->swell + (corner.x - with->mesh->origin.x);
  placing.origin.y = placing.origin.y * with->swell + (corner.y - with->mesh->origin.y);
  return add_quad(with, tile, &placing, 1);
}

static brasa_status add_diagonals(const builder *with, cell_range range) {
  for (int64_t sum = (int64_t)range.first_column + range.first_row; sum <= (int64_t)range.last_column + range.last_row;
       sum++) {
    int32_t first = (int32_t)fmax(range.first_column, (double)(sum - range.last_row));
    int32_t last = (int32_t)fmin(range.last_column, (double)(sum - range.first_row));
    for (int32_t column = first; column <= last; column++)
      if (!add_cell(with, column, (int32_t)(sum - column))) return 0;
  }
  return BRASA_OK;
}

static brasa_status add_row(const builder *with, cell_range range, int32_t row) {
  const projection *layout = &with->shown->layout;
  bool leftward = layout->grid.leftward && !layout->staggered, zigzag = layout->staggered && layout->grid.stagger_x;
  // In a row that zigzags, the lower cells are drawn after all the upper ones.
  for (int lower = 0; lower <= zigzag; lower++) {
    for (int32_t i = 0; i <= range.last_column - range.first_column; i++) {
      int32_t column = leftward ? range.last_column - i : range.first_column + i;
      if ((!zigzag || projection_shifts(layout, column) == lower) && !add_cell(with, column, row)) return 0;
    }
  }
  return BRASA_OK;
}

static int32_t strides_in(int32_t cells, int32_t stride) { return cell_floor((double)cells / stride); }

static brasa_status add_cells(builder *with) {
  const projection *layout = &with->shown->layout;
  double reach = quads_reach(with->shown) + fmax(layout->width, layout->height) * (with->stride - 1) * 2;
  with->area = box_grown(with->mesh->area, reach);
  cell_range range = range_common(projection_range(layout, with->area), with->shown->filled);
  if (range_is_empty(range)) return BRASA_OK;
  while ((range.last_column - range.first_column + 1.0) / with->stride * (range.last_row - range.first_row + 1.0) /
             with->stride >
         QUAD_LIMIT * 8.0)
    with->stride *= 2;
  with->swell = with->stride > 1 && layout->staggered ? with->stride * 2.0 : with->stride;
  range = (cell_range){strides_in(range.first_column, with->stride), strides_in(range.first_row, with->stride),
                       strides_in(range.last_column, with->stride), strides_in(range.last_row, with->stride)};
  if (layout->grid.orientation == BRASA_ORIENTATION_ISOMETRIC) return add_diagonals(with, range);
  bool upward = layout->grid.upward && !layout->staggered;
  for (int32_t i = 0; i <= range.last_row - range.first_row; i++)
    if (!add_row(with, range, upward ? range.last_row - i : range.first_row + i)) return 0;
  return BRASA_OK;
}

// The copies of a stamp along one axis.
typedef struct {
  double first, step; // how far they are moved
  double swell;       // so many that they would be finer than pixels become fewer and larger
  int count;
} repetition;

static repetition repeat(bool repeats, double start, double end, double low, double high) {
  enum { COPY_LIMIT = 2000 };
  if (!repeats || end <= start) return (repetition){0, 0, 1, start <= high && end >= low};
  double copies = end - start <= 1 ? 1 : COPY_LIMIT; // one pixel looks the same stretched
  double swell = fmax(ceil((high - low) / (end - start) / copies), 1), step = (end - start) * swell;
  double first = floor((low - start) / step);
  return (repetition){first * step, step, swell, (int)clamp(ceil((high - start) / step) - first, 0, COPY_LIMIT + 2)};
}

static brasa_status add_stamp(const builder *with, const map_stamp *stamp) {
  const brasa_layer_options *options = &with->shown->options;
  map_box box = stamp->box, area = with->mesh->area;
  repetition across = repeat(options->repeat_x, box.left, box.right, area.left, area.right);
  repetition down = repeat(options->repeat_y, box.top, box.bottom, area.top, area.bottom);
  if (across.count == 0 || down.count == 0 || !map_stamp_stays(with->shown, stamp)) return BRASA_OK;
  const map_tile *tile = tileset_find(with->set, stamp->placed.value);
  tile_placing placing = tile_as_stamp(tile, &stamp->placed);
  map_point origin = {placing.origin.x - with->mesh->origin.x, placing.origin.y - with->mesh->origin.y};
  placing.matrix[0] *= across.swell;
  placing.matrix[3] *= down.swell;
  for (int row = 0; row < down.count; row++) {
    for (int column = 0; column < across.count; column++) {
      placing.origin =
          (map_point){origin.x + across.first + across.step * column, origin.y + down.first + down.step * row};
      if (!add_quad(with, tile, &placing, stamp->placed.opacity)) return 0;
    }
  }
  return BRASA_OK;
}

brasa_status quads_build(const tile_map *map, map_layer *shown, layer_mesh *mesh, const mesh_vertex **vertices) {
  lifetime_on_end_game(free_built);
  built.count = mesh->runs.count = 0;
  mesh->animated = false;
  builder with = {.set = &map->set, .shown = shown, .mesh = mesh, .stride = mesh->stride};
  if (!add_cells(&with)) return 0;
  for (int32_t i = 0; i < shown->stamps.count; i++)
    if (!add_stamp(&with, &shown->stamps.items[i])) return 0;
  int32_t count = built.count / 4;
  if (count > mesh->capacity || count < mesh->capacity / 2) mesh->capacity = count + count / 8;
  if (!array_reserve(built, mesh->capacity * 4)) return 0;
  *vertices = built.items;
  return BRASA_OK;
}
