// Asking what lies in a place or along a way.
#include "core/lifetime.h"
#include "core/numbers.h"
#include "physics/obstacles.h"

typedef struct {
  area bounds;
  double x, y, radius; // a circle, if the radius is above 0
  int32_t mask;
  bool failed;
} region;

static ARRAY(brasa_contact) found_list;
static brasa_contact cast_result;

static void free_found(void) { array_free(found_list); }

static double within_limit(double position) {
  return clamp(position, -2.0 * BRASA_BODY_PLACE_LIMIT, 2.0 * BRASA_BODY_PLACE_LIMIT);
}

static bool is_wanted(const obstacle *found, int32_t mask) {
  return found->who.slot > 0 ? bodies[found->who.slot].group & mask : found->solid || found->who.trigger;
}

static bool is_in_region(const region *asked, const tile_piece *piece) {
  area bounds = asked->bounds;
  if (asked->radius > 0) return piece_distance(piece, asked->x, asked->y) < asked->radius;
  if (bounds.left == bounds.right && bounds.top == bounds.bottom) return piece_holds(piece, bounds.left, bounds.top);
  box shape = {(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2, (bounds.right - bounds.left) / 2,
               (bounds.bottom - bounds.top) / 2};
  return overlaps_piece(shape, piece, SKIN);
}

static void collect(const obstacle *found, void *context) {
  region *asked = context;
  if (asked->failed || !is_wanted(found, asked->mask) || !is_in_region(asked, &found->piece)) return;
  brasa_contact contact = obstacle_contact(found);
  contact.slot = found->who.slot;
  // The pieces of one tile come together.
  const brasa_contact *last = found_list.count ? &found_list.items[found_list.count - 1] : &contact;
  if (found_list.count && last->slot == contact.slot && last->owner == contact.owner &&
      last->column == contact.column && last->row == contact.row)
    return;
  contact.pair = found_list.count;
  if (found_list.count == BRASA_ENTITY_LIMIT)
    asked->failed = !fail("a query may find at most %d things", BRASA_ENTITY_LIMIT);
  else
    asked->failed = !array_push(found_list, contact);
}

static int by_age(const void *left, const void *right) {
  const brasa_contact *a = left, *b = right;
  if (a->other && b->other) return bodies[a->other].serial < bodies[b->other].serial ? -1 : 1;
  return a->pair - b->pair;
}

static brasa_status find_in(brasa_world world, region asked, int32_t *count) {
  space *in = space_find(world);
  if (!found_list.items) lifetime_on_end_game(free_found);
  found_list.count = 0;
  int sorts = SOLID_BODIES | TRIGGER_BODIES | (asked.mask & BRASA_TILE_GROUP ? TILES : 0);
  if (in) obstacles_visit(in, asked.bounds, sorts, 0, collect, &asked);
  if (found_list.count > 1) qsort(found_list.items, (size_t)found_list.count, sizeof *found_list.items, by_age);
  *count = found_list.count;
  return !asked.failed;
}

static area limited_area(double left, double top, double right, double bottom) {
  return (area){within_limit(lesser(left, right)), within_limit(lesser(top, bottom)),
                within_limit(greater(left, right)), within_limit(greater(top, bottom))};
}

brasa_status brasa_physics_find_in_rect(brasa_world world, double x, double y, double w, double h, int32_t mask,
                                        int32_t *count) {
  return find_in(world, (region){.bounds = limited_area(x, y, x + w, y + h), .mask = mask}, count);
}

brasa_status brasa_physics_find_in_circle(brasa_world world, double x, double y, double r, int32_t mask,
                                          int32_t *count) {
  return find_in(world, (region){limited_area(x - r, y - r, x + r, y + r), x, y, r, mask, false}, count);
}

static bool stops_cast(sweep *way, const obstacle *found, outcome result, const impact *at) {
  const int32_t *mask = way->context;
  int32_t slot = found->who.slot;
  if (result == HITS && slot > 0 && bodies[slot].outline) {
    // From inside, it would meet the cuts between the pieces.
    box from = way->from;
    tile_piece start = box_piece((box){from.x, from.y, from.half_width + SKIN * 50, from.half_height + SKIN * 50});
    if (outlines->overlaps(slot, 0, &start, SKIN * 200, NULL)) return false;
  }
  return result == HITS && is_wanted(found, *mask) && (found->solid || found->who.slot > 0) &&
         (!found->one_way || at->ny < 0);
}

bool brasa_physics_cast(brasa_world world, double x1, double y1, double x2, double y2, double w, double h, int32_t mask,
                        bool triggers, int32_t except) {
  space *in = space_find(world);
  found_list.count = 0;
  if (!in || x1 != within_limit(x1) || y1 != within_limit(y1)) return false;
  // A far end only gives the direction.
  double half_x = x2 / 2 - x1 / 2, half_y = y2 / 2 - y1 / 2;
  double share = lesser(1, 2.0 * BRASA_BODY_PLACE_LIMIT / greater(fabs(half_x), fabs(half_y)));
  bool ray = w == 0 && h == 0;
  sweep way = {
      .from = {x1, y1, clamp(w, 0, BRASA_BODY_SIZE_LIMIT) / 2, clamp(h, 0, BRASA_BODY_SIZE_LIMIT) / 2},
      .dx = half_x * share * 2,
      .dy = half_y * share * 2,
      .skin = ray ? 0 : SKIN,
      .sorts = SOLID_BODIES | (triggers ? TRIGGER_BODIES : 0) | (mask & BRASA_TILE_GROUP ? TILES : 0),
      .except = except,
      .stops = stops_cast,
      .context = &mask,
  };
  // A ray along a join belongs to the side below or to the right, as a point does, and so cannot slip through.
  if (ray && way.dx == 0) way.from.x += SKIN;
  if (ray && way.dy == 0) way.from.y += SKIN;
  if (!obstacles_sweep(in, &way)) return false;
  area face = piece_area(&way.first.piece);
  double nx = way.at.nx, ny = way.at.ny;
  cast_result = obstacle_contact(&way.first);
  cast_result.x = ny != 0 ? x1 + way.dx * way.at.time : (nx < 0 ? face.left : face.right) + nx * way.from.half_width;
  cast_result.y = nx != 0 ? y1 + way.dy * way.at.time : (ny < 0 ? face.top : face.bottom) + ny * way.from.half_height;
  cast_result.nx = nx;
  cast_result.ny = ny;
  cast_result.time = way.at.time * share;
  return true;
}

const brasa_contact *brasa_physics_found(void) { return found_list.count ? found_list.items : &cast_result; }
