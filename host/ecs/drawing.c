// Drawing a world's entities, between their last two ticks.
#include "brasa/render.h"
#include "ecs/animation.h"
#include "ecs/order.h"
#include "gfx/image.h"

typedef struct {
  double x, y, angle;
} placement;

static inline placement interpolate(int32_t slot, double lag) {
  const brasa_motion *motion = &motions[slot];
  const brasa_pose *pose = &poses[slot];
  placement at = {motion->x + (pose->previous_x - motion->x) * lag, motion->y + (pose->previous_y - motion->y) * lag,
                  pose->angle};
  if (__builtin_expect(pose->previous_angle == pose->angle, 1)) return at;
  double turn = pose->previous_angle - pose->angle;
  at.angle += (fabs(turn) > M_PI ? remainder(turn, 2 * M_PI) : turn) * lag; // the short way round
  return at;
}

void brasa_entities_drawn_at(int32_t slot, double lag, double *x, double *y, double *angle) {
  placement at = entities_has_slot(slot) ? interpolate(slot, lag) : (placement){0};
  *x = at.x;
  *y = at.y;
  *angle = at.angle;
}

// A layer's offset moves its pivot, so that all of them flip, turn and scale around the entity's position.
static brasa_status draw_layers(pen_state with, int32_t slot, double lag) {
  const brasa_look *look = &looks[slot];
  placement at = interpolate(slot, lag);
  for (int32_t number = animation_first(slot); number; number = playheads[number].next) {
    const brasa_playhead *head = &playheads[number];
    const image *frame = head->hidden ? NULL : pool_find(&images, head->image);
    if (frame && !image_draw(&with, frame, (float)at.x, (float)at.y, (float)at.angle, look->scale_x, look->scale_y,
                             frame->pivot_x - head->x, frame->pivot_y - head->y))
      return 0;
  }
  return BRASA_OK;
}

static inline brasa_status draw_sprite(const pen_state *with, int32_t slot, double lag) {
  const brasa_look *look = &looks[slot];
  const image *frame = pool_find(&images, look->image);
  if (!frame) return draw_layers(*with, slot, lag);
  placement at = interpolate(slot, lag);
  return image_draw(with, frame, (float)at.x, (float)at.y, (float)at.angle, look->scale_x, look->scale_y,
                    frame->pivot_x, frame->pivot_y);
}

static brasa_color multiply(brasa_color first, brasa_color second) {
  brasa_color product = 0;
  for (int shift = 0; shift < 32; shift += 8)
    product |= ((first >> shift & 255) * (second >> shift & 255) + 127) / 255 << shift;
  return product;
}

brasa_status brasa_entities_draw_sprite(int32_t slot, double lag) {
  if (!entities_has_slot(slot)) return fail("this entity no longer exists");
  pen_state with = pen;
  pen_set_paint(&with, multiply(pen.color, looks[slot].tint),
                pen.blend == BRASA_BLEND_ALPHA ? looks[slot].blend : pen.blend);
  return draw_sprite(&with, slot, lag);
}

// Sorting, and slots that are used again, make the order one that the processor cannot guess.
enum { LOOK_AHEAD = 12 };

static inline void foresee(int32_t slot) {
  __builtin_prefetch(&looks[slot]);
  __builtin_prefetch(&motions[slot]);
  __builtin_prefetch(&poses[slot]);
}

brasa_status brasa_world_draw(brasa_world self, int32_t from, double lag, int32_t *slot, int32_t *next) {
  entity_world *world = pool_get(&entity_worlds, self);
  if (!world || (from == 0 && world->sorted_layers && !order_by_y(world))) return 0;
  const int32_t *order = world->sorted_layers ? world->ordered.items : world->slots.items;
  int32_t count = world->sorted_layers ? world->ordered.count : world->slots.count;
  pen_state with = {.record_color = 0xffffffff, .color = 0xffffffff};
  *slot = *next = 0;
  for (int32_t place = from > 0 ? from : 0; place < count; place++) {
    const brasa_look *look = &looks[order[place]];
    if (look->hidden || look->dead) continue;
    if (look->scripted) {
      *slot = order[place];
      *next = place + 1;
      brasa_render_reset_pen(look->layer);
      break;
    }
    if (!look->image && !look->layered) continue;
    if (place + LOOK_AHEAD < count) foresee(order[place + LOOK_AHEAD]);
    with.layer = &layers[look->layer];
    if (look->tint != with.color || look->blend != with.blend) pen_set_paint(&with, look->tint, look->blend);
    if (!draw_sprite(&with, order[place], lag)) return 0;
  }
  return BRASA_OK;
}
