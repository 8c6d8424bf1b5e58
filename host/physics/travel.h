// Taking one solid body along a displacement: stopping, sliding, climbing slopes, bouncing and pushing.
#pragma once

#include "physics/response.h"

typedef enum {
  BY_ITSELF, // it collides
  CARRIED,   // by its floor: the same, but it does not bounce on
  PUSHED,    // it pushes other dynamic bodies in turn
} travel_cause;

typedef struct {
  int32_t slot;
  travel_cause cause;
  // For a body whose centre is in a solid tile: the tiles that it overlaps, whose neighbours let it through.
  bool buried;
  area burial;
  // Moves a body that is still waiting for its turn. It may be NULL.
  void (*give_turn)(space *in, int32_t slot);
  bool wedged; // a result: its fall ended between two steep slopes
} journey;

// Whether `other`, whose normal is `ny`, is solid to a body that meets it from outside.
bool travel_is_blocked(const body *self, const obstacle *other, double nx, double ny);

// Finds the first thing that stops the body on a straight way, without moving it.
bool travel_look(space *in, journey *trip, double dx, double dy, sweep *way);

// Moves the body along a way that was looked at, as far as it is free.
void travel_advance(space *in, int32_t slot, const sweep *way);

void travel(space *in, journey *trip, double dx, double dy);

// Starts a new allowance of pushes, which bounds the work that one body can cause.
static inline void travel_allow_pushes(space *in) { in->effort = 4096; }

// How many bodies may wait on each other's moves.
enum { TRAVEL_DEPTH_LIMIT = 256 };
