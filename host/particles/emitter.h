// Emitters, as their simulation and their drawing share them.
#pragma once

#include "brasa/particles.h"
#include "core/pool.h"

// Each part of a particle has its own array, which the processor steps several items at a time and the GPU takes as it
// is. A particle that has died keeps its place until there are enough to be worth closing up.
typedef enum {
  PART_POSITION, // two numbers, from the emitter's origin
  PART_VELOCITY, // two numbers
  PART_AGE,      // from 0 at birth to 1 at death
  PART_PACE,     // the age that it gains in a second
  PART_CHANCE,   // a random number from 0 to 1, from which its size and spin follow
  PART_COUNT
} particle_part;

// The GPU takes this many as one instance, since it works on too few corners at once otherwise. The arrays always have
// room for the whole of the last group.
enum { PARTICLE_GROUP = 4 };

static inline int part_width(int part) { return part <= PART_VELOCITY ? 2 : 1; }

typedef struct {
  brasa_emission emission;
  bool was_active, was_attached;
  float sizes[BRASA_RAMP_LIMIT], colors[BRASA_RAMP_LIMIT][4];
  int32_t size_count, color_count;

  ARRAY(float) parts[PART_COUNT];
  int32_t alive;
  uint32_t random;
  double x, y, angle, from_x, from_y;
  double origin_x, origin_y; // near the emitter, so that floats are exact enough anywhere in the world
  double dt;                 // of the last step
  double time, owed, bursts; // since it became active; the part of a particle that is due; the bursts made
} emitter;

extern pool emitters;

static inline int32_t emitter_length(const emitter *of) { return of->parts[PART_AGE].count; }
