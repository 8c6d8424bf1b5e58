#include "map/queries.h"

#include "map/pieces.h"

static bool blocks(const tile_shape *shape) { return shape->solid && !shape->one_way; }

// Its left and top edges are a piece's own and the others are not, so a point lies in just one of two neighbours.
static bool holds(const tile_piece *piece, map_point origin, map_point point) {
  double x = point.x - origin.x, y = point.y - origin.y;
  return x >= piece->left && x < piece->right && y >= piece_top(piece, x) && y < piece_bottom(piece, x);
}

static map_box box_at(map_point point) { return (map_box){point.x, point.y, point.x, point.y}; }

static bool solid_at(const tile_piece *piece, map_point origin, const tile_shape *shape, void *point) {
  return blocks(shape) && holds(piece, origin, *(const map_point *)point);
}

bool query_solid_at(const tile_map *map, map_point point) {
  return collision_any(map, box_at(point), solid_at, &point);
}

brasa_status brasa_tilemap_is_solid(brasa_tilemap self, double x, double y, bool *solid) {
  const tile_map *map = collision_settled_map(self);
  *solid = map && query_solid_at(map, (map_point){x, y});
  return map != NULL;
}

static bool solid_in(const tile_piece *piece, map_point origin, const tile_shape *shape, void *context) {
  map_box box = box_moved(*(const map_box *)context, -origin.x, -origin.y);
  double left = box.left > piece->left ? box.left : piece->left;
  double right = box.right < piece->right ? box.right : piece->right;
  return blocks(shape) && left < right &&
         (piece_top(piece, left) < box.bottom || piece_top(piece, right) < box.bottom) &&
         (piece_bottom(piece, left) > box.top || piece_bottom(piece, right) > box.top);
}

bool query_solid_in(const tile_map *map, map_box box) { return collision_any(map, box, solid_in, &box); }

typedef struct {
  map_point point;
  uint32_t trigger;
} trigger_search;

static bool trigger_at(const tile_piece *piece, map_point origin, const tile_shape *shape, void *context) {
  trigger_search *search = context;
  search->trigger = shape->trigger;
  return shape->trigger && holds(piece, origin, search->point);
}

const char *brasa_tilemap_trigger_at(brasa_tilemap self, double x, double y) {
  const tile_map *map = collision_settled_map(self);
  if (!map) return NULL;
  trigger_search search = {{x, y}, 0};
  return collision_any(map, box_at(search.point), trigger_at, &search) ? tile_trigger_name(search.trigger) : "";
}

typedef struct {
  map_point from, to;
} segment;

// The part of a segment that is left, as fractions of its length.
typedef struct {
  double start, end;
} span;

// Keeps the part in which a value that runs evenly from `first` to `last` is not negative.
static void keep(span *part, double first, double last) {
  if (first < 0 && last < 0)
    part->end = -1;
  else if (first < 0)
    part->start = fmax(part->start, first / (first - last));
  else if (last < 0)
    part->end = fmin(part->end, first / (first - last));
}

static span clip(segment line, const tile_piece *piece, map_point origin) {
  map_point from = {line.from.x - origin.x, line.from.y - origin.y}, to = {line.to.x - origin.x, line.to.y - origin.y};
  span part = {0, 1};
  keep(&part, from.x - piece->left, to.x - piece->left);
  keep(&part, piece->right - from.x, piece->right - to.x);
  keep(&part, from.y - piece_top(piece, from.x), to.y - piece_top(piece, to.x));
  keep(&part, piece_bottom(piece, from.x) - from.y, piece_bottom(piece, to.x) - to.y);
  return part;
}

// Touching counts, so that no line slips between two solids; but a line may start or end on an edge.
static bool crosses(const tile_piece *piece, map_point origin, const tile_shape *shape, void *line) {
  if (!blocks(shape)) return false;
  span part = clip(*(const segment *)line, piece, origin);
  return part.start <= part.end && part.end > 0 && part.start < 1;
}

static map_point along(segment line, double share) {
  return (map_point){line.from.x + (line.to.x - line.from.x) * share, line.from.y + (line.to.y - line.from.y) * share};
}

brasa_status brasa_tilemap_line_of_sight(brasa_tilemap self, double x1, double y1, double x2, double y2, bool *clear) {
  const tile_map *map = collision_settled_map(self);
  if (!map) return 0;
  *clear = true;
  map_box bounds = box_grown(collision_bounds(map), 1);
  if (bounds.left > bounds.right) return BRASA_OK;
  segment line = {{x1, y1}, {x2, y2}};
  tile_piece around = {bounds.left, bounds.right, bounds.top, bounds.top, bounds.bottom, bounds.bottom};
  span part = clip(line, &around, (map_point){0, 0});
  if (!(part.start <= part.end)) return BRASA_OK;
  double cells = fmax(fabs(x2 - x1) / map->layout.width, fabs(y2 - y1) / map->layout.height) * (part.end - part.start);
  if (!(cells < BRASA_MAP_SIGHT_LIMIT) || fabs(x1) + fabs(y1) + fabs(x2) + fabs(y2) > 1e15)
    return fail("a line of sight cannot be over %d cells long", BRASA_MAP_SIGHT_LIMIT);
  int32_t steps = (int32_t)cells + 1;
  map_box previous = box_at(along(line, part.start));
  for (int32_t step = 1; step <= steps && *clear; step++) {
    map_box next = box_at(along(line, part.start + (part.end - part.start) * step / steps));
    *clear = !collision_any(map, box_grown(box_around(previous, next), 1e-6), crosses, &line);
    previous = next;
  }
  return BRASA_OK;
}
