// What a space asks about rigid bodies, for its sweeps, queries and triggers.
#include "physics/response.h"
#include "rigid/step.h"

enum { SAMPLE_LIMIT = 64 };

static int32_t cut(int32_t slot, tile_piece pieces[OUTLINE_PIECE_LIMIT]) {
  outline edge;
  rigid_outline(rigid_at(slot), &edge);
  outline_flatten(&edge);
  return outline_cut(&edge, pieces);
}

// A body's outline now. Gives how far it has come in this step.
static cpVect outline_of_body(int32_t slot, outline *made) {
  const body *self = &bodies[slot];
  tile_piece piece = body_piece(self, self->shape);
  if (self->outline)
    rigid_outline(rigid_at(slot), made);
  else
    outline_of_piece(made, &piece);
  return cpv(self->shape.x - self->start_x, self->shape.y - self->start_y);
}

static bool is_fixed(int32_t slot) {
  return slot <= 0 || (bodies[slot].outline ? rigid_at(slot)->type : bodies[slot].type) == BRASA_BODY_TYPE_STATIC;
}

static bool overlap_by(const outline *one, const outline *two, double skin) {
  meeting found;
  return areas_touch(area_grown(one->bounds, greater(-skin, 0)), two->bounds) &&
         outlines_meet(one, two, greater(-skin, 0), &found) && found.gap < -skin;
}

static bool overlaps(int32_t slot, int32_t other, const tile_piece *piece, double skin, bool *passed) {
  if (passed) *passed = false;
  if (passed && is_fixed(slot) && is_fixed(other)) return false;
  outline mine, theirs, earlier;
  cpVect way = outline_of_body(slot, &mine);
  if (other > 0)
    way = cpvsub(way, outline_of_body(other, &theirs));
  else
    outline_of_piece(&theirs, piece);
  if (overlap_by(&mine, &theirs, skin)) return true;
  double stride = lesser(mine.bounds.right - mine.bounds.left, mine.bounds.bottom - mine.bounds.top) / 2;
  int32_t samples = passed ? (int32_t)lesser(cpvlength(way) / stride, SAMPLE_LIMIT) + 1 : 0;
  for (int32_t i = 1; i < samples && !*passed; i++) {
    outline_shift(&earlier, &mine, cpvmult(way, -(double)i / samples));
    *passed = overlap_by(&earlier, &theirs, skin);
  }
  return false;
}

const outliner RIGID_OUTLINER = {simulation_step, cut, overlaps};
