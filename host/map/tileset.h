// A map's tiles: what each number shows, and its collision outlines.
#pragma once

#include "core/array.h"
#include "map/projection.h"

static const uint32_t CELL_MIRRORED = 1U << 31, CELL_UPSIDE_DOWN = 1U << 30, CELL_DIAGONAL = 1U << 29;
static const uint32_t CELL_THIRD_TURN = 1U << 28, CELL_NUMBER = (1U << 28) - 1;
enum { CELL_FLAGS_SHIFT = 28 };

typedef struct {
  int32_t picture;   // in the set's pictures, or -1 for a plain tile
  brasa_color color; // a plain tile's
  int32_t x, y;      // in the picture
  float w, h, offset_x, offset_y;
  float reach; // no part of it is drawn farther than this from its cell
  bool fit, keep_aspect;
  int32_t shown; // the tile whose picture it has now, in the set's tiles
  int32_t first_frame, frame_count;
  int32_t first_outline, outline_count;
} map_tile;

typedef struct {
  int32_t tile; // in the set's tiles
  double end;   // seconds into the animation
} tile_frame;

typedef struct {
  int32_t first_corner, corner_count; // with none it is the whole cell
  uint32_t trigger;
  bool solid, one_way;
} tile_outline;

// An image as it was when last looked at. A reload may move it to another texture.
typedef struct {
  brasa_image handle;
  uint32_t key; // 0 if it has been released
  uint16_t texels[4];
} tile_picture;

typedef struct {
  ARRAY(map_tile) tiles;
  ARRAY(int32_t) places; // by number: 1 more than the tile's index, or 0
  ARRAY(tile_picture) pictures;
  ARRAY(tile_frame) frames;
  ARRAY(int32_t) animated;
  ARRAY(tile_outline) outlines;
  ARRAY(map_point) corners;
  uint32_t picture_version, frame_version; // each changes when those do
} tile_set;

// Takes a tile's own pixels to a layer's: x * (matrix[0], matrix[1]) + y * (matrix[2], matrix[3]) + origin.
typedef struct {
  double matrix[4];
  map_point origin;
} tile_placing;

// The tile in a cell's value, or NULL if there is none of that number.
static inline map_tile *tileset_find(const tile_set *set, uint32_t value) {
  int32_t number = (int32_t)(value & CELL_NUMBER), place = number < set->places.count ? set->places.items[number] : 0;
  return place ? &set->tiles.items[place - 1] : NULL;
}

// The same, but a missing tile is a failure.
map_tile *tileset_get(const tile_set *set, uint32_t value);

// Notices the pictures that have moved or gone.
void tileset_check_pictures(tile_set *set);

void tileset_free(tile_set *set);

// Places a tile from the top-left corner of its cell's box.
tile_placing tile_in_cell(const map_tile *tile, uint32_t value, const projection *layout);

tile_placing tile_as_stamp(const map_tile *tile, const brasa_stamp *stamp);

// The box around a tile that is placed so.
map_box tile_placed_box(const map_tile *tile, const tile_placing *placing);

static inline map_point tile_place(const tile_placing *placing, double x, double y) {
  const double *matrix = placing->matrix;
  return (map_point){x * matrix[0] + y * matrix[2] + placing->origin.x,
                     x * matrix[1] + y * matrix[3] + placing->origin.y};
}
