// The debug view.
#include "core/numbers.h"
#include "physics/obstacles.h"

typedef struct {
  float r, g, b;
} shade;

static shade shade_of(const obstacle *found) {
  if (!found->solid) return (shade){1, 1, 0};
  if (found->one_way) return (shade){0, 1, 1};
  if (obstacle_dynamic(found)) return (shade){0, 1, 0};
  bool kinematic = found->who.slot > 0 && bodies[found->who.slot].type == BRASA_BODY_TYPE_KINEMATIC;
  return kinematic ? (shade){1, 0, 1} : (shade){0, 0.5F, 1};
}

typedef struct {
  double lag;
  bool failed;
} drawing;

static void draw_obstacle(const obstacle *found, void *context) {
  drawing *state = context;
  if (state->failed || (!found->solid && found->who.slot <= 0 && !found->who.trigger)) return;
  tile_piece piece = found->piece;
  if (found->who.slot > 0) {
    if (bodies[found->who.slot].outline) return;
    box drawn = bodies[found->who.slot].shape;
    double angle;
    brasa_entities_drawn_at(found->who.slot, state->lag, &drawn.x, &drawn.y, &angle);
    piece = body_piece(&bodies[found->who.slot], drawn);
  }
  double points[] = {piece.left,  piece.top_left,     piece.right, piece.top_right,
                     piece.right, piece.bottom_right, piece.left,  piece.bottom_left};
  float x = (float)piece.left, y = (float)piece.top_left;
  float w = (float)(piece.right - piece.left), h = (float)(piece.bottom_left - piece.top_left);
  bool sloped = piece_is_sloped(&piece);
  shade color = shade_of(found);
  brasa_gfx_color(color.r, color.g, color.b, 0.25F);
  state->failed = !(sloped ? brasa_gfx_polygon(points, 8) : brasa_gfx_rect(x, y, w, h));
  brasa_gfx_color(color.r, color.g, color.b, 1);
  state->failed |= !(sloped ? brasa_gfx_polygon_outline(points, 8) : brasa_gfx_rect_outline(x, y, w, h));
}

static brasa_status draw_contact(const brasa_contact *contact, double line) {
  float x = (float)contact->x, y = (float)contact->y;
  return brasa_gfx_circle(x, y, (float)line * 2) &&
         brasa_gfx_line(x, y, (float)(x + contact->nx * line * 8), (float)(y + contact->ny * line * 8));
}

// Standing is not reported on every tick, so it is drawn from the body's flag.
static brasa_status draw_footing(const body *self, double line) {
  if (!(self->sides & BRASA_SIDE_FLOOR)) return BRASA_OK;
  return draw_contact(&(brasa_contact){.x = self->shape.x, .y = self->shape.y + self->shape.half_height, .ny = -1},
                      line);
}

brasa_status brasa_physics_draw(brasa_world world, double x, double y, double w, double h, double line, double lag) {
  space *in = space_find(world);
  if (!in) return BRASA_OK;
  const double limit = BRASA_BODY_PLACE_LIMIT;
  area bounds = {clamp(x, -limit, limit), clamp(y, -limit, limit), clamp(x + fabs(w), -limit, limit),
                 clamp(y + fabs(h), -limit, limit)};
  drawing state = {lag, false};
  brasa_gfx_line_width((float)line);
  obstacles_visit(in, bounds, TILES, 0, draw_obstacle, &state);
  obstacles_visit(in, bounds, SOLID_BODIES | TRIGGER_BODIES, 0, draw_obstacle, &state);
  brasa_gfx_color(1, 0, 0, 1);
  for (int32_t i = 0; i < in->solids.found.count; i++)
    state.failed |= !draw_footing(&bodies[in->solids.found.items[i]], line);
  for (int32_t i = 0; i < in->contacts.count; i++)
    if (in->contacts.items[i].event == BRASA_CONTACT_COLLISION)
      state.failed |= !draw_contact(&in->contacts.items[i], line);
  return !state.failed;
}
