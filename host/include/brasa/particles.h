// An emitter owns its particles, and makes, moves and draws them with no call into Lua. Each has its own random
// numbers, so adding one never changes a game's.
#pragma once

#include "brasa/gfx.h"

enum { BRASA_PARTICLE_LIMIT = 4194304, BRASA_RAMP_LIMIT = 8 };

/// A source of particles.
BRASA_HANDLE(brasa_emitter);

/// docs/particles.md describes these. `shape` and `look` count from 0 in its order.
typedef struct {
  double rate;
  double burst;
  double interval;
  double duration;
  bool active;
  int32_t limit;
  int32_t shape;
  double w;
  double h;
  double life_min;
  double life_max;
  double speed_min;
  double speed_max;
  double direction;
  double spread;
  bool outward;
  double inherit;
  bool attached;
  double gravity_x;
  double gravity_y;
  double drag;
  double radial;
  double swirl;
  double spin_min;
  double spin_max;
  double stretch;
  double variation;
  int32_t look;
} brasa_emission;

/// Makes an emitter at `x, y` that makes nothing until its emission is filled in.
BRASA_API brasa_emitter brasa_particles_new_emitter(uint32_t seed, double x, double y);

/// How it emits, for the caller to change and then call `brasa_emitter_follow_emission`. It moves with each new
/// emitter.
BRASA_API brasa_emission *brasa_emitter_emission(brasa_emitter self);

/// Starts afresh if it has become active, and takes its particles along if it has become attached.
BRASA_API brasa_status brasa_emitter_follow_emission(brasa_emitter self);

/// Sets the widths and the colours that a particle runs through. With no width it has its image's, or 4.
BRASA_API brasa_status brasa_emitter_set_ramps(brasa_emitter self, const double *sizes, int32_t sizes_count,
                                               const brasa_color *colors, int32_t colors_count);

/// Places and turns the emitter. It came from `from_x, from_y` in the last tick, and leaves particles along that way.
BRASA_API brasa_status brasa_emitter_place(brasa_emitter self, double x, double y, double angle, double from_x,
                                           double from_y);

/// Makes up to `count` particles at once.
BRASA_API brasa_status brasa_emitter_emit(brasa_emitter self, int32_t count);

/// Moves its particles by `dt` seconds. If `emitting`, it also makes those that are due.
BRASA_API brasa_status brasa_emitter_step(brasa_emitter self, double dt, bool emitting);

/// How many of its particles are alive, and whether it has made all that it will make by itself.
BRASA_API brasa_status brasa_emitter_count(brasa_emitter self, int32_t *alive, bool *spent);

/// Draws its particles, oldest first, with the current layer, colour and blend mode, as they were `lag` of a tick ago.
/// `picture` is an image's number, or 0.
BRASA_API brasa_status brasa_emitter_draw(brasa_emitter self, uint32_t picture, double lag);

/// Frees it and its particles.
BRASA_API brasa_status brasa_emitter_destroy(brasa_emitter self);
