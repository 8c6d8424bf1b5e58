// Drawing rigid bodies, and the debug view of them and their joints.
#include "rigid/simulation.h"

static cpTransform drawn_frame(int32_t slot, double lag) {
  double x, y, angle;
  brasa_entities_drawn_at(slot, lag, &x, &y, &angle);
  return cpTransformRigid(cpv(x, y), angle);
}

static brasa_status draw_line(cpVect from, cpVect to) {
  return brasa_gfx_line((float)from.x, (float)from.y, (float)to.x, (float)to.y);
}

static brasa_status draw_shape(const rigid *self, double lag, bool filled) {
  const form *shape = &self->shape;
  cpTransform frame = drawn_frame(self->slot, lag);
  float x = (float)frame.tx, y = (float)frame.ty, radius = (float)shape->radius;
  if (radius > 0 && filled) return brasa_gfx_circle(x, y, radius);
  if (radius > 0)
    return brasa_gfx_circle_outline(x, y, radius) && draw_line(cpv(x, y), cpTransformPoint(frame, cpv(radius, 0)));
  double points[BRASA_RIGID_CORNER_LIMIT * 2];
  for (int32_t i = 0; i < shape->count; i++) {
    cpVect point = cpTransformPoint(frame, shape->corners[i]);
    points[i * 2] = point.x;
    points[i * 2 + 1] = point.y;
  }
  return (filled ? brasa_gfx_polygon : brasa_gfx_polygon_outline)(points, shape->count * 2);
}

brasa_status brasa_rigid_fill(int32_t slot, double lag) {
  const rigid *self = rigid_at(slot);
  return !self || draw_shape(self, lag, true);
}

static void choose_color(const rigid *self, float opacity) {
  if (self->sensor)
    brasa_gfx_color(1, 1, 0, opacity);
  else if (self->type == BRASA_BODY_TYPE_STATIC)
    brasa_gfx_color(0, 0.5F, 1, opacity);
  else if (self->type == BRASA_BODY_TYPE_KINEMATIC)
    brasa_gfx_color(1, 0, 1, opacity);
  else
    brasa_gfx_color(0, self->asleep ? 0.5F : 1, 0, opacity);
}

static brasa_status draw_joint(const joint_plan *plan, double line, double lag) {
  if (!rigid_at(plan->a)) return BRASA_OK;
  cpVect from = cpTransformPoint(drawn_frame(plan->a, lag), plan->on_a);
  cpVect to = rigid_at(plan->b) ? cpTransformPoint(drawn_frame(plan->b, lag), plan->on_b) : plan->on_b;
  return draw_line(from, to) && brasa_gfx_circle((float)from.x, (float)from.y, (float)line * 2) &&
         brasa_gfx_circle((float)to.x, (float)to.y, (float)line * 2);
}

brasa_status brasa_rigid_draw(brasa_world world, double line, double lag) {
  const simulation *all = simulation_find(world);
  if (!all) return BRASA_OK;
  brasa_gfx_line_width((float)line);
  for (int32_t i = 0; i < all->rigids.count; i++) {
    const rigid *self = &all->rigids.items[i];
    choose_color(self, 0.25F);
    if (!draw_shape(self, lag, true)) return 0;
    choose_color(self, 1);
    if (!draw_shape(self, lag, false)) return 0;
  }
  brasa_gfx_color(1, 1, 1, 1);
  for (int32_t i = 0; i < all->joints.count; i++)
    if (!draw_joint(&all->joints.items[i].plan, line, lag)) return 0;
  return BRASA_OK;
}
