#include "map/tileset.h"

#include "gfx/image.h"
#include "map/map.h"

map_tile *tileset_get(const tile_set *set, uint32_t value) {
  map_tile *tile = tileset_find(set, value);
  if (!tile) error_set("the tile %u is in none of the map's tilesets", value & CELL_NUMBER);
  return tile;
}

static brasa_status define(tile_set *set, int32_t number, map_tile tile) {
  if (number < 1 || number > BRASA_MAP_NUMBER_LIMIT)
    return fail("a tile cannot have the number %d: the limit is %d", number, BRASA_MAP_NUMBER_LIMIT);
  if (set->tiles.count == BRASA_MAP_TILE_LIMIT) return fail("a map cannot have over %d tiles", BRASA_MAP_TILE_LIMIT);
  if (!array_reserve(set->places, number + 1)) return 0;
  while (set->places.count <= number) set->places.items[set->places.count++] = 0;
  tile.shown = set->tiles.count;
  tile.reach = fmaxf(tile.w, tile.h) + fmaxf(fabsf(tile.offset_x), fabsf(tile.offset_y));
  if (!array_push(set->tiles, tile)) return 0;
  set->places.items[number] = set->tiles.count;
  return BRASA_OK;
}

static float offset_of(double offset) { return (float)clamp(offset, -BRASA_IMAGE_SIDE_LIMIT, BRASA_IMAGE_SIDE_LIMIT); }

brasa_status brasa_tilemap_add_sheet(brasa_tilemap self, brasa_image picture, const brasa_tile_sheet *sheet) {
  tile_map *map = map_get(self);
  const image *source = pool_get(&images, picture);
  if (!map || !source) return 0;
  if (source->cut.turned) return fail("a frame that was packed turned cannot hold tiles");
  if (sheet->w < 1 || sheet->h < 1 || sheet->columns < 1 || sheet->x < 0 || sheet->y < 0 || sheet->spacing < 0)
    return fail("tiles cannot be %dx%d pixels from %d, %d and %d apart", sheet->w, sheet->h, sheet->x, sheet->y,
                sheet->spacing);
  tile_set *set = &map->set;
  bool known = set->pictures.count > 0 && set->pictures.items[set->pictures.count - 1].handle == picture;
  if (!known && !array_push(set->pictures, (tile_picture){.handle = picture})) return 0;
  map_tile tile = {.picture = set->pictures.count - 1, .color = 0xffffffff, .w = sheet->w, .h = sheet->h};
  tile.offset_x = offset_of(sheet->offset_x);
  tile.offset_y = offset_of(sheet->offset_y);
  tile.fit = sheet->fit;
  tile.keep_aspect = sheet->keep_aspect;
  for (int32_t i = 0; i < sheet->count; i++) {
    int64_t x = sheet->x + (int64_t)(i % sheet->columns) * ((int64_t)sheet->w + sheet->spacing);
    int64_t y = sheet->y + (int64_t)(i / sheet->columns) * ((int64_t)sheet->h + sheet->spacing);
    if (x + sheet->w > source->cut.w || y + sheet->h > source->cut.h)
      return fail("a tile of %dx%d pixels at %.0f, %.0f does not lie inside the %dx%d image", sheet->w, sheet->h,
                  (double)x, (double)y, source->cut.w, source->cut.h);
    tile.x = (int32_t)x;
    tile.y = (int32_t)y;
    if (!define(set, sheet->first + i, tile)) return 0;
  }
  return BRASA_OK;
}

brasa_status brasa_tilemap_add_plain(brasa_tilemap self, int32_t number, brasa_color color, double w, double h) {
  tile_map *map = map_get(self);
  map_tile tile = {.picture = -1, .color = color, .fit = true};
  tile.w = (float)clamp(w, 1, BRASA_IMAGE_SIDE_LIMIT);
  tile.h = (float)clamp(h, 1, BRASA_IMAGE_SIDE_LIMIT);
  return map && define(&map->set, number, tile);
}

brasa_status brasa_tilemap_animate(brasa_tilemap self, int32_t number, const double *frames, int32_t frames_count) {
  tile_map *map = map_get(self);
  map_tile *tile = map ? tileset_get(&map->set, (uint32_t)number) : NULL;
  if (!tile) return 0;
  tile_set *set = &map->set;
  int32_t first = set->frames.count;
  double end = 0;
  for (int32_t i = 0; i + 1 < frames_count; i += 2) {
    const map_tile *frame = tileset_get(set, (uint32_t)clamp(frames[i], 0, CELL_NUMBER));
    end += fmax(frames[i + 1], 0);
    if (!frame || !array_push(set->frames, (tile_frame){(int32_t)(frame - set->tiles.items), end})) return 0;
  }
  if (set->frames.count == first) return BRASA_OK;
  tile->first_frame = first;
  tile->frame_count = set->frames.count - first;
  tile->shown = set->frames.items[first].tile;
  return array_push(set->animated, (int32_t)(tile - set->tiles.items));
}

brasa_status brasa_tilemap_set_time(brasa_tilemap self, double seconds) {
  tile_map *map = map_get(self);
  if (!map) return 0;
  tile_set *set = &map->set;
  for (int32_t i = 0; i < set->animated.count; i++) {
    map_tile *tile = &set->tiles.items[set->animated.items[i]];
    const tile_frame *frame = &set->frames.items[tile->first_frame], *last = frame + tile->frame_count - 1;
    // The nudge keeps a frame that ends exactly on a tick from lasting one more.
    double moment = seconds > 0 && last->end > 0 ? fmod(seconds + 1e-7, last->end) : -1;
    while (frame < last && moment >= frame->end) frame++;
    set->frame_version += tile->shown != frame->tile;
    tile->shown = frame->tile;
  }
  return BRASA_OK;
}

brasa_status brasa_tilemap_add_outline(brasa_tilemap self, int32_t number, const double *points, int32_t points_count,
                                       bool solid, bool one_way, const char *trigger) {
  tile_map *map = map_get(self);
  map_tile *tile = map ? tileset_get(&map->set, (uint32_t)number) : NULL;
  if (!tile) return 0;
  tile_set *set = &map->set;
  if (points_count / 2 > BRASA_MAP_OUTLINE_LIMIT)
    return fail("a collision shape cannot have over %d corners", BRASA_MAP_OUTLINE_LIMIT);
  if (tile->outline_count == 0) tile->first_outline = set->outlines.count;
  if (tile->first_outline + tile->outline_count != set->outlines.count)
    return fail("the collision shapes of the tile %d are given twice", number);
  tile_outline outline = {set->corners.count, points_count / 2, *trigger ? tile_trigger_number(trigger) : 0, solid,
                          one_way};
  if (*trigger && !outline.trigger) return 0;
  for (int32_t i = 0; i + 1 < points_count; i += 2)
    if (!array_push(set->corners, (map_point){points[i], points[i + 1]})) return 0;
  if (!array_push(set->outlines, outline)) return 0;
  tile->outline_count++;
  return BRASA_OK;
}

void tileset_check_pictures(tile_set *set) {
  for (int32_t i = 0; i < set->pictures.count; i++) {
    tile_picture *known = &set->pictures.items[i], now = {.handle = known->handle};
    const image *source = pool_find(&images, known->handle);
    if (source) {
      now.key = source->key;
      memcpy(now.texels, source->texels, sizeof now.texels);
    }
    set->picture_version += now.key != known->key || memcmp(now.texels, known->texels, sizeof now.texels) != 0;
    *known = now;
  }
}

void tileset_free(tile_set *set) {
  array_free(set->tiles);
  array_free(set->places);
  array_free(set->pictures);
  array_free(set->frames);
  array_free(set->animated);
  array_free(set->outlines);
  array_free(set->corners);
}

static void turn(double *x, double *y, double cosine, double sine) {
  double turned_x = *x * cosine - *y * sine;
  *y = *x * sine + *y * cosine;
  *x = turned_x;
}

static void turn_axes(tile_placing *placing, double angle) {
  // Quarter turns are to stay exact, so that such tiles still meet.
  double cosine = cos(angle), sine = sin(angle);
  cosine = fabs(cosine) < 1e-12 ? 0 : cosine;
  sine = fabs(sine) < 1e-12 ? 0 : sine;
  turn(&placing->matrix[0], &placing->matrix[1], cosine, sine);
  turn(&placing->matrix[2], &placing->matrix[3], cosine, sine);
  turn(&placing->origin.x, &placing->origin.y, cosine, sine);
}

// Places a tile in a box of `w` by `h` whose top-left corner is `x, y`.
static tile_placing in_box(const map_tile *tile, uint32_t value, bool hexagonal, double x, double y, double w,
                           double h) {
  double scale_x = w / tile->w, scale_y = h / tile->h;
  if (tile->keep_aspect) scale_x = scale_y = fmin(scale_x, scale_y);
  map_point centre = {x + w / 2 + tile->offset_x * scale_x, y + h / 2 + tile->offset_y * scale_y};
  double mirror = value & CELL_MIRRORED ? -1 : 1, invert = value & CELL_UPSIDE_DOWN ? -1 : 1;
  tile_placing placing = {{scale_x * mirror, 0, 0, scale_y * invert}, {0, 0}};
  if (hexagonal && value & (CELL_DIAGONAL | CELL_THIRD_TURN)) {
    turn_axes(&placing, M_PI / 3 * ((value & CELL_DIAGONAL ? 1 : 0) + (value & CELL_THIRD_TURN ? 2 : 0)));
  } else if (value & CELL_DIAGONAL) { // its sides change places, and its bottom-left corner stays
    placing = (tile_placing){{0, scale_x * invert, scale_y * mirror, 0}, {0, 0}};
    centre = (map_point){centre.x + (h - w) / 2, centre.y + (h - w) / 2};
  }
  placing.origin = centre;
  placing.origin = tile_place(&placing, -tile->w / 2, -tile->h / 2);
  return placing;
}

tile_placing tile_in_cell(const map_tile *tile, uint32_t value, const projection *layout) {
  double w = tile->fit ? layout->grid.tile_width : tile->w, h = tile->fit ? layout->grid.tile_height : tile->h;
  return in_box(tile, value, layout->grid.orientation == BRASA_ORIENTATION_HEXAGONAL, 0, layout->height - h, w, h);
}

tile_placing tile_as_stamp(const map_tile *tile, const brasa_stamp *stamp) {
  tile_placing placing =
      in_box(tile, stamp->value, false, -stamp->align_x * stamp->w, -stamp->align_y * stamp->h, stamp->w, stamp->h);
  if (stamp->angle != 0) turn_axes(&placing, stamp->angle);
  placing.origin = (map_point){placing.origin.x + stamp->x, placing.origin.y + stamp->y};
  return placing;
}

map_box tile_placed_box(const map_tile *tile, const tile_placing *placing) {
  map_box box = NO_BOX;
  for (int i = 0; i < 4; i++) {
    map_point corner = tile_place(placing, i & 1 ? tile->w : 0, i & 2 ? tile->h : 0);
    box = box_around(box, (map_box){corner.x, corner.y, corner.x, corner.y});
  }
  return box;
}
