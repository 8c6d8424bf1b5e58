#include "particles/emitter.h"

#include <math.h>
#include <string.h>

#include "core/numbers.h"
#include "core/state.h"

enum { SHAPE_POINT, SHAPE_DISC, SHAPE_RING, SHAPE_BOX };

static const double FARTHEST = 1e15, ORIGIN_REACH = 4096;
static const float TURN = (float)(2 * M_PI);

// Floats add up a life to a hair under 1.
static const float OLDEST = 0.9999F;

pool emitters = POOL("emitter", emitter);

static void release(void *item) {
  emitter *old = item;
  for (int part = 0; part < PART_COUNT; part++) array_free(old->parts[part]);
}

static void destroy_all(void) { pool_clear(&emitters, release); }

static void visit_emitter(state_pass *pass, void *item) {
  emitter *visited = item;
  for (int part = 0; part < PART_COUNT; part++) state_array(pass, visited->parts[part]);
}

static void visit(state_pass *pass) { state_pool(pass, &emitters, visit_emitter); }

brasa_emitter brasa_particles_new_emitter(uint32_t seed, double x, double y) {
  brasa_emitter handle;
  emitter *made = pool_add(&emitters, &handle);
  if (!made) return 0;
  state_keep(visit, destroy_all);
  made->random = seed * 0x2c1b3c6dU;
  return brasa_emitter_place(handle, x, y, 0, x, y) ? handle : 0;
}

brasa_status brasa_emitter_destroy(brasa_emitter self) {
  emitter *found = pool_get(&emitters, self);
  if (!found) return 0;
  release(found);
  pool_remove(&emitters, self);
  return BRASA_OK;
}

static void move_origin(emitter *moved, double x, double y, bool with_particles) {
  float *position = moved->parts[PART_POSITION].items;
  float shift[] = {(float)(moved->origin_x - x), (float)(moved->origin_y - y)};
  for (int32_t i = 0; !with_particles && i < moved->parts[PART_POSITION].count; i++) position[i] += shift[i & 1];
  moved->origin_x = x;
  moved->origin_y = y;
}

brasa_emission *brasa_emitter_emission(brasa_emitter self) {
  emitter *found = pool_get(&emitters, self);
  return found ? &found->emission : NULL;
}

brasa_status brasa_emitter_follow_emission(brasa_emitter self) {
  emitter *found = pool_get(&emitters, self);
  if (!found) return 0;
  if (found->emission.active && !found->was_active) found->time = found->owed = found->bursts = 0;
  if (found->emission.attached && !found->was_attached) move_origin(found, found->x, found->y, false);
  found->was_active = found->emission.active;
  found->was_attached = found->emission.attached;
  return BRASA_OK;
}

brasa_status brasa_emitter_set_ramps(brasa_emitter self, const double *sizes, int32_t sizes_count,
                                     const brasa_color *colors, int32_t colors_count) {
  emitter *found = pool_get(&emitters, self);
  if (!found) return 0;
  if (sizes_count > BRASA_RAMP_LIMIT || colors_count > BRASA_RAMP_LIMIT)
    return fail("a ramp has at most %d stops", BRASA_RAMP_LIMIT);
  for (int32_t i = 0; i < sizes_count; i++) found->sizes[i] = (float)clamp(sizes[i], 0, FARTHEST);
  for (int32_t i = 0; i < colors_count; i++)
    for (int part = 0; part < 4; part++) found->colors[i][part] = (float)(colors[i] >> part * 8 & 255) / 255;
  found->size_count = sizes_count;
  found->color_count = colors_count;
  return BRASA_OK;
}

brasa_status brasa_emitter_place(brasa_emitter self, double x, double y, double angle, double from_x, double from_y) {
  emitter *found = pool_get(&emitters, self);
  if (!found) return 0;
  found->x = clamp(x, -FARTHEST, FARTHEST);
  found->y = clamp(y, -FARTHEST, FARTHEST);
  found->from_x = clamp(from_x, -FARTHEST, FARTHEST);
  found->from_y = clamp(from_y, -FARTHEST, FARTHEST);
  found->angle = remainder(angle, 2 * M_PI);
  bool strayed = fabs(found->x - found->origin_x) + fabs(found->y - found->origin_y) > ORIGIN_REACH;
  if (strayed || found->emission.attached) move_origin(found, found->x, found->y, found->emission.attached);
  return BRASA_OK;
}

// From 0 up to 1: a counter, with its bits well mixed.
static inline float chance(uint32_t *counter) {
  uint32_t bits = *counter += 0x9e3779b9U;
  bits = (bits ^ bits >> 16) * 0x85ebca6bU;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
  return (float)((bits ^ bits >> 16) >> 8) / (1 << 24);
}

static inline float between(uint32_t *counter, double low, double high) {
  return (float)(low + (high - low) * chance(counter));
}

static void pick_point(emitter *source, float *x, float *y) {
  const brasa_emission *how = &source->emission;
  if (how->shape == SHAPE_BOX) {
    *x = between(&source->random, -how->w / 2, how->w / 2);
    *y = between(&source->random, -how->h / 2, how->h / 2);
    return;
  }
  float around = chance(&source->random) * TURN;
  float reach = how->shape == SHAPE_DISC ? sqrtf(chance(&source->random)) / 2 : 0.5F;
  *x = cosf(around) * reach * (float)how->w;
  *y = sinf(around) * reach * (float)how->h;
}

// Makes particles of which the first was born `first` seconds ago, and each of the others `gap` later.
static brasa_status emit(emitter *source, double wanted, double first, double gap) {
  const brasa_emission *how = &source->emission;
  int32_t count = (int32_t)clamp(fmin(wanted, (double)how->limit - source->alive), 0, BRASA_PARTICLE_LIMIT);
  int32_t start = emitter_length(source);
  if (count == 0) return BRASA_OK;
  for (int part = 0; part < PART_COUNT; part++)
    if (!array_reserve(source->parts[part], (int64_t)(start + count + PARTICLE_GROUP) * part_width(part))) return 0;
  for (int part = 0; part < PART_COUNT; part++) source->parts[part].count += count * part_width(part);
  source->alive += count;

  bool travels = source->dt > 0 && !how->attached;
  float own_vx = travels ? (float)((source->x - source->from_x) / source->dt) : 0;
  float own_vy = travels ? (float)((source->y - source->from_y) / source->dt) : 0;
  float cosine = cosf((float)source->angle), sine = sinf((float)source->angle);
  for (int32_t i = 0; i < count; i++) {
    size_t place = (size_t)start + (size_t)i;
    float x = 0, y = 0, lived = (float)fmax(first - gap * i, 0);
    if (how->shape != SHAPE_POINT) pick_point(source, &x, &y);
    float heading = (float)(source->angle + (how->outward && (x != 0 || y != 0) ? atan2f(y, x) : how->direction));
    heading += between(&source->random, -how->spread / 2, how->spread / 2);
    float speed = between(&source->random, how->speed_min, how->speed_max);
    float pace = 1 / fmaxf(between(&source->random, how->life_min, how->life_max), 1e-3F);
    float *position = source->parts[PART_POSITION].items + place * 2;
    float *velocity = source->parts[PART_VELOCITY].items + place * 2;
    velocity[0] = cosf(heading) * speed + own_vx * (float)how->inherit;
    velocity[1] = sinf(heading) * speed + own_vy * (float)how->inherit;
    position[0] = (float)(source->x - source->origin_x) + x * cosine - y * sine + (velocity[0] - own_vx) * lived;
    position[1] = (float)(source->y - source->origin_y) + x * sine + y * cosine + (velocity[1] - own_vy) * lived;
    source->parts[PART_AGE].items[place] = fminf(lived * pace, 0.999F);
    source->parts[PART_PACE].items[place] = pace;
    source->parts[PART_CHANCE].items[place] = chance(&source->random);
  }
  return BRASA_OK;
}

brasa_status brasa_emitter_emit(brasa_emitter self, int32_t count) {
  emitter *found = pool_get(&emitters, self);
  return found && emit(found, count, 0, 0);
}

// Pushes particles away from a centre and around it.
static void whirl(size_t length, const float *restrict position, float *restrict velocity, const float centre[2],
                  float radial, float swirl) {
  float centre_x = centre[0], centre_y = centre[1];
  for (size_t i = 0; i < length * 2; i += 2) {
    float x = position[i] - centre_x, y = position[i + 1] - centre_y, near = 1 / sqrtf(x * x + y * y + 1e-6F);
    velocity[i] += (x * radial - y * swirl) * near;
    velocity[i + 1] += (y * radial + x * swirl) * near;
  }
}

static void fly(size_t length, float *restrict position, float *restrict velocity, float dt,
                const brasa_emission *how) {
  // The nudge keeps a slowing particle's speed out of the denormal numbers, on which processors crawl.
  float kept = expf((float)-how->drag * dt), nudge = 1e-20F;
  float gain_x = (float)how->gravity_x * dt + nudge, gain_y = (float)how->gravity_y * dt + nudge;
  for (size_t i = 0; i < length * 2; i += 2) {
    velocity[i] = velocity[i] * kept + gain_x;
    velocity[i + 1] = velocity[i + 1] * kept + gain_y;
    position[i] += velocity[i] * dt;
    position[i + 1] += velocity[i + 1] * dt;
  }
}

// Returns how many are still alive.
static int32_t grow_older(size_t length, float *restrict age, const float *restrict pace, float dt) {
  int32_t alive = 0;
  for (size_t i = 0; i < length; i++) {
    age[i] += pace[i] * dt;
    alive += age[i] < OLDEST;
  }
  return alive;
}

// Keeps the order, so that no particle jumps in front of another.
static void close_up(emitter *packed) {
  float *position = packed->parts[PART_POSITION].items, *velocity = packed->parts[PART_VELOCITY].items;
  float *age = packed->parts[PART_AGE].items, *pace = packed->parts[PART_PACE].items;
  float *chances = packed->parts[PART_CHANCE].items;
  size_t kept = 0;
  for (size_t i = 0, length = (size_t)emitter_length(packed); i < length; i++) {
    float own_age = age[i];
    memmove(position + kept * 2, position + i * 2, 2 * sizeof(float));
    memmove(velocity + kept * 2, velocity + i * 2, 2 * sizeof(float));
    age[kept] = own_age;
    pace[kept] = pace[i];
    chances[kept] = chances[i];
    kept += own_age < OLDEST;
  }
  for (int part = 0; part < PART_COUNT; part++) packed->parts[part].count = (int32_t)kept * part_width(part);
}

static const double HAIR = 1e-9; // of a second, by which a sum of ticks may be off

static bool has_ended(const emitter *source) {
  return source->emission.duration > 0 && source->time >= source->emission.duration - HAIR;
}

static brasa_status emit_due(emitter *source, double dt) {
  const brasa_emission *how = &source->emission;
  if (!how->active || has_ended(source)) return BRASA_OK;
  double bursts = how->interval > 0 ? floor((source->time + HAIR) / how->interval) + 1 : 1;
  double burst = bursts > source->bursts ? how->burst : 0;
  source->bursts = bursts;
  source->owed += how->rate * (how->duration > 0 ? fmin(dt, how->duration - source->time) : dt);
  source->time += dt;
  double due = floor(source->owed + 1e-6);
  source->owed -= due;
  return emit(source, burst, 0, 0) &&
         (!(due > 0 && how->rate > 0) || emit(source, due, (due - 1 + source->owed) / how->rate, 1 / how->rate));
}

brasa_status brasa_emitter_step(brasa_emitter self, double dt, bool emitting) {
  emitter *found = pool_get(&emitters, self);
  if (!found) return 0;
  const brasa_emission *how = &found->emission;
  found->dt = dt;
  size_t length = (size_t)emitter_length(found);
  float *position = found->parts[PART_POSITION].items, *velocity = found->parts[PART_VELOCITY].items;
  float centre[] = {(float)(found->x - found->origin_x), (float)(found->y - found->origin_y)};
  if (how->radial != 0 || how->swirl != 0)
    whirl(length, position, velocity, centre, (float)(how->radial * dt), (float)(how->swirl * dt));
  fly(length, position, velocity, (float)dt, how);
  found->alive = grow_older(length, found->parts[PART_AGE].items, found->parts[PART_PACE].items, (float)dt);
  if (length - (size_t)found->alive > length / 12) close_up(found);
  return !emitting || emit_due(found, dt);
}

brasa_status brasa_emitter_count(brasa_emitter self, int32_t *alive, bool *spent) {
  const emitter *found = pool_get(&emitters, self);
  if (!found) return 0;
  const brasa_emission *how = &found->emission;
  bool goes_on = how->rate > 0 || (how->burst > 0 && (how->interval > 0 || found->bursts == 0));
  *alive = found->alive;
  *spent = !how->active || has_ended(found) || !goes_on;
  return BRASA_OK;
}
