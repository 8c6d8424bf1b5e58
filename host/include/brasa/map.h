// The one model of a tile map, whichever editor or table it came from. A map has numbered tiles and a list of layers. A
// layer has cells, kept in chunks so that only filled ground takes memory, and stamps, which are tiles placed freely.
// Define the tiles, then fill the layers, then attach the map to a scene. Columns, rows and layers count from 0.
//
// A cell's value is a tile's number, or 0, with Tiled's flags in its top four bits: mirrored, upside down, and flipped
// over the diagonal. On a hexagonal grid the third turns it by 60 degrees instead, and the fourth by 120.
#pragma once

#include "brasa/entities.h"

enum {
  BRASA_MAP_NUMBER_LIMIT = 16777215,     // the highest number of a tile
  BRASA_MAP_TILE_LIMIT = 1048576,        // tiles defined
  BRASA_MAP_LAYER_LIMIT = 4096,          // layers
  BRASA_MAP_BLOCK_LIMIT = 67108864,      // cells in one layer's or chunk's data
  BRASA_MAP_CELL_LIMIT = 268435456,      // cells in all of a map's data
  BRASA_MAP_POSITION_LIMIT = 1000000000, // how far a column or row may lie from 0
  BRASA_MAP_OUTLINE_LIMIT = 1024,        // corners of one collision shape
  BRASA_MAP_SIGHT_LIMIT = 1048576,       // cells along one line of sight
  BRASA_MAP_SEARCH_LIMIT = 33554432,     // cells in one search for a path
};

/// A map in the host.
BRASA_HANDLE(brasa_tilemap);

typedef enum {
  BRASA_ORIENTATION_ORTHOGONAL,
  BRASA_ORIENTATION_ISOMETRIC,
  BRASA_ORIENTATION_STAGGERED,
  BRASA_ORIENTATION_HEXAGONAL
} brasa_orientation;

/// How cells are written: as decimal numbers between any punctuation, or as base64 of little-endian words.
typedef enum {
  BRASA_CELL_ENCODING_NUMBERS,
  BRASA_CELL_ENCODING_ELEMENTS,
  BRASA_CELL_ENCODING_BASE64,
  BRASA_CELL_ENCODING_ZLIB,
  BRASA_CELL_ENCODING_ZSTD
} brasa_cell_encoding;

/// The arrangement of a map's cells.
typedef struct {
  brasa_orientation orientation BRASA_DEFAULT("orthogonal");
  double tile_width;
  double tile_height;
  int32_t columns;
  int32_t rows;
  bool infinite BRASA_DEFAULT(false);     ///< Cells may also lie outside `columns` and `rows`
  double side BRASA_DEFAULT(0);           ///< The length of a hexagon's straight sides
  bool stagger_x BRASA_DEFAULT(false);    ///< Every other column is shifted, not every other row
  bool stagger_even BRASA_DEFAULT(false); ///< The even ones are shifted, not the odd
  bool leftward BRASA_DEFAULT(false);     ///< Orthogonal cells are drawn from right to left
  bool upward BRASA_DEFAULT(false);       ///< And from bottom to top
} brasa_map_grid;

/// Tiles that are equal rectangles of an image, numbered row by row.
typedef struct {
  int32_t first; ///< The first one's number
  int32_t count BRASA_DEFAULT(1);
  int32_t columns BRASA_DEFAULT(1);
  int32_t x BRASA_DEFAULT(0); ///< Where the first one lies
  int32_t y BRASA_DEFAULT(0);
  int32_t w;
  int32_t h;
  int32_t spacing BRASA_DEFAULT(0);
  double offset_x BRASA_DEFAULT(0); ///< Moves them wherever they are drawn
  double offset_y BRASA_DEFAULT(0);
  bool fit BRASA_DEFAULT(false);         ///< They are scaled to their cell; else they stand on its bottom-left corner
  bool keep_aspect BRASA_DEFAULT(false); ///< Scaling keeps their proportions
} brasa_tile_sheet;

/// What is fixed about a layer.
typedef struct {
  double x BRASA_DEFAULT(0); ///< Its offset
  double y BRASA_DEFAULT(0);
  double cell BRASA_DEFAULT(0);     ///< The side of its cells, if it has a square grid of its own
  int32_t columns BRASA_DEFAULT(0); ///< The size of that grid
  int32_t rows BRASA_DEFAULT(0);
  double parallax_x BRASA_DEFAULT(1); ///< The share of the camera's movement that it follows
  double parallax_y BRASA_DEFAULT(1);
  double origin_x BRASA_DEFAULT(0); ///< Where the camera is when parallax moves nothing
  double origin_y BRASA_DEFAULT(0);
  double scale BRASA_DEFAULT(1);      ///< By which parallax also scales it, from its offset
  bool repeat_x BRASA_DEFAULT(false); ///< Its stamps repeat without end
  bool repeat_y BRASA_DEFAULT(false);
  brasa_blend blend BRASA_DEFAULT("alpha"); ///< Or "add" or "multiply"
  bool collides BRASA_DEFAULT(true);
  int32_t filler BRASA_DEFAULT(0); ///< A tile whose outlines serve for its tiles that have none
} brasa_layer_options;

/// A rectangle of cells, and where its values lie in a text.
typedef struct {
  int32_t column BRASA_DEFAULT(0);
  int32_t row BRASA_DEFAULT(0);
  int32_t columns;
  int32_t rows;
  brasa_cell_encoding encoding;
  int32_t start; ///< An offset in bytes
  int32_t size;
  int32_t base BRASA_DEFAULT(0);    ///< Added to each number that is not 0
  int32_t highest BRASA_DEFAULT(0); ///< With a `base`, the highest number that there may be
} brasa_cell_block;

/// A tile placed freely.
typedef struct {
  uint32_t value;
  double x;
  double y;
  double w; ///< The size to which it is scaled
  double h;
  double align_x BRASA_DEFAULT(0); ///< The point that lies at `x, y`, as a fraction of `w`
  double align_y BRASA_DEFAULT(0);
  double angle BRASA_DEFAULT(0); ///< Around that point
  double opacity BRASA_DEFAULT(1);
  bool stacked BRASA_DEFAULT(false); ///< It belongs to the cell under its centre, and goes when that is set
} brasa_stamp;

typedef struct {
  int32_t column;
  int32_t row;
  uint32_t loaded; ///< The value that the cell was loaded with
  uint32_t value;
} brasa_cell_edit;

/// Makes a map with no tiles or layers.
BRASA_API brasa_tilemap brasa_map_new(const brasa_map_grid *grid);

/// Detaches and frees the map.
BRASA_API brasa_status brasa_tilemap_destroy(brasa_tilemap self);

/// Defines tiles that show parts of an image.
BRASA_API brasa_status brasa_tilemap_add_sheet(brasa_tilemap self, brasa_image picture, const brasa_tile_sheet *sheet);

/// Defines a tile that fills its cell with a colour, which may be transparent.
BRASA_API brasa_status brasa_tilemap_add_plain(brasa_tilemap self, int32_t number, brasa_color color, double w,
                                               double h);

/// Makes a tile show other tiles in turn: `frames` holds a number and its seconds for each.
BRASA_API brasa_status brasa_tilemap_animate(brasa_tilemap self, int32_t number, const double *frames,
                                             int32_t frames_count);

/// Adds a collision polygon to a tile, in the tile's pixels. With no points it is the whole cell. `trigger` may be "".
BRASA_API brasa_status brasa_tilemap_add_outline(brasa_tilemap self, int32_t number, const double *points,
                                                 int32_t points_count, bool solid, bool one_way, const char *trigger);

/// Adds an empty layer.
BRASA_API brasa_status brasa_tilemap_add_layer(brasa_tilemap self, const brasa_layer_options *options, int32_t *index);

/// Decodes a rectangle of cells into a layer.
BRASA_API brasa_status brasa_tilemap_decode(brasa_tilemap self, int32_t index, const char *text, size_t text_size,
                                            const brasa_cell_block *block);

/// Fills cells of a layer from `column, row` rightwards.
BRASA_API brasa_status brasa_tilemap_fill_row(brasa_tilemap self, int32_t index, int32_t column, int32_t row,
                                              const uint32_t *values, int32_t values_count);

/// Adds a stamp, over the layer's cells and earlier stamps.
BRASA_API brasa_status brasa_tilemap_add_stamp(brasa_tilemap self, int32_t index, const brasa_stamp *stamp);

/// Works out the collision shapes and gives them to a scene's physics, which knows the map by `owner`.
BRASA_API brasa_status brasa_tilemap_attach(brasa_tilemap self, brasa_world world, uint32_t owner);

/// Makes physics take a layer for one of `old`, which is about to be destroyed, so that bodies stay in its triggers.
BRASA_API brasa_status brasa_tilemap_succeed(brasa_tilemap self, int32_t index, brasa_tilemap old, int32_t old_index);

/// Tells physics of the edits to tiles whose shapes do not lie within one rectangular cell.
BRASA_API brasa_status brasa_tilemap_settle(brasa_tilemap self);

/// A cell's value.
BRASA_API brasa_status brasa_tilemap_get(brasa_tilemap self, int32_t index, int32_t column, int32_t row,
                                         uint32_t *value);

/// Edits a cell of an attached map.
BRASA_API brasa_status brasa_tilemap_set(brasa_tilemap self, int32_t index, int32_t column, int32_t row,
                                         uint32_t value);

/// The cells of a layer that have been set since it was loaded. They last until the next call.
BRASA_API brasa_cell_edit *brasa_tilemap_edits(brasa_tilemap self, int32_t index, int32_t *count);

/// The cell that holds a point: of a layer, or of the map's own grid if `index` is -1.
BRASA_API brasa_status brasa_tilemap_cell_at(brasa_tilemap self, int32_t index, double x, double y, int32_t *column,
                                             int32_t *row);

/// The centre of a cell: of a layer, or of the map's own grid if `index` is -1.
BRASA_API brasa_status brasa_tilemap_centre(brasa_tilemap self, int32_t index, int32_t column, int32_t row, double *x,
                                            double *y);

/// The rectangle around the map's grid, or around the filled cells of an infinite map.
BRASA_API brasa_status brasa_tilemap_bounds(brasa_tilemap self, double *x, double *y, double *w, double *h);

/// Shows the frames that animated tiles have at this time.
BRASA_API brasa_status brasa_tilemap_set_time(brasa_tilemap self, double seconds);

/// Draws a layer on the draw layer `target`, multiplied by a colour.
BRASA_API brasa_status brasa_tilemap_draw(brasa_tilemap self, int32_t index, brasa_layer target, float r, float g,
                                          float b, float a, bool parallax);

/// Whether a point lies in a solid shape that is not one-way.
BRASA_API brasa_status brasa_tilemap_is_solid(brasa_tilemap self, double x, double y, bool *solid);

/// The name of the trigger at a point, of the highest layer that has one, or "".
BRASA_API const char *brasa_tilemap_trigger_at(brasa_tilemap self, double x, double y);

/// Whether the line between two points touches no solid shape, one-way shapes aside.
BRASA_API brasa_status brasa_tilemap_line_of_sight(brasa_tilemap self, double x1, double y1, double x2, double y2,
                                                   bool *clear);

/// Finds a shortest way over open cells, looking at no more than `limit` of them. Gives the column and row of each of
/// its `steps`, which last until the next search; `steps` is -1 if there is no way.
BRASA_API int32_t *brasa_tilemap_find_path(brasa_tilemap self, double x1, double y1, double x2, double y2,
                                           bool diagonal, int32_t limit, int32_t *steps);
