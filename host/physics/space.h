// A space is the physics of one world: its bodies, its grids and what touches what.
#pragma once

#include "brasa/physics.h"
#include "ecs/entities.h"
#include "physics/broad.h"

// Names a body or a tile from one step to the next.
typedef struct {
  int32_t slot;    // above 0 for a body, 0 for a cell, and below 0 for a loose shape
  uint32_t serial; // of the body or of the attached grid; 0 in the name of nothing
  int32_t column, row;
  uint32_t trigger;
} identity;

// The serial of a floor that a body is known to stand on, but has not met yet.
static const uint32_t ANY_FLOOR = UINT32_MAX;

typedef enum { WAITING, MOVING, MOVED } progress;

typedef struct {
  box shape;               // where the broad phase has it; the entity's position differs once that is assigned
  double start_x, start_y; // at the start of the step
  double gravity_scale;
  uint32_t serial; // rises with each new body, and is 0 if the slot has none
  uint8_t type, progress, sides;
  bool trigger;

  bool edited;   // since the last step: new, given other settings or put somewhere
  bool changed;  // it had been edited when this step began
  bool embedded; // it may overlap a solid that cannot move
  bool resized, one_way, dropping;
  bool on_slope;
  int8_t slope;
  identity floor;      // what it stands on, in the direction of its gravity
  int32_t last_met;    // the slot that it last reported in this step
  int32_t dropped;     // the slot of the one-way body that it is falling through
  int32_t last_corner; // of its path in this step, from 1
  int32_t outline;     // above 0 if the `outliner` shapes and moves it; it is then static, and `shape` only bounds it
  int32_t group, mask;
  brasa_world world;
  double bounce, nudge;
} body;

typedef struct {
  int32_t slot;
  uint32_t serial;
} member;

typedef struct {
  const tile_grid *grid;
  uint32_t serial;
  broad_phase loose; // by place in the grid's list, from 1
} attachment;

// Where a body's path bent.
typedef struct {
  double x, y;
  int32_t previous;
} corner;

typedef struct {
  int32_t slot;
  double time;
} encounter;

// A trigger's overlap.
typedef struct {
  member first;
  identity second;
  int32_t number;
  bool lasts;
} overlap;

typedef struct {
  brasa_world world;
  ARRAY(member) members; // oldest first; those whose serial is stale leave in the next step
  broad_phase solids, triggers;
  ARRAY(attachment) grids;
  ARRAY(brasa_contact) contacts;

  ARRAY(overlap) overlaps;
  ARRAY(int32_t) overlap_table; // a hash table of places in `overlaps`, from 1
  ARRAY(int32_t) spare_numbers;
  int32_t highest_number;
  bool lost_bodies; // since the overlaps were last checked

  // For the length of a step.
  double dt, gravity;
  ARRAY(int32_t) platforms;
  ARRAY(encounter) ahead; // of the platform that is moving
  ARRAY(corner) corners;
  int32_t depth, effort; // how many moves are under way, and how many more pushes the outermost may cause
  bool ignores_outlines;
  bool failed;
} space;

enum { OUTLINE_PIECE_LIMIT = 16 };

// An outline that is this near to something touches it.
static const double OUTLINE_TOUCH = 0.05;

// What physics asks of the subsystem that gives bodies other shapes than boxes.
typedef struct {
  // Moves them, after the kinematic bodies and before the dynamic ones.
  void (*step)(space *in);
  // Gives the count of a body's pieces.
  int32_t (*cut)(int32_t slot, tile_piece pieces[OUTLINE_PIECE_LIMIT]);
  // Whether a body overlaps another, or else `piece` if `other` is not above 0. `passed` tells if it did on its way.
  bool (*overlaps)(int32_t slot, int32_t other, const tile_piece *piece, double skin, bool *passed);
} outliner;

// NULL until a body has an outline.
extern const outliner *outlines;

// Indexed by slot. It moves when a body is added.
extern body *bodies;

// A slot's body, or NULL if it has none. Any number may be asked for.
body *body_at(int32_t slot);

// A world's space, or NULL if it has none.
space *space_find(brasa_world world);

// Appends to the contacts. A failure is left in `failed`.
void space_report(space *in, brasa_contact contact);

// Brings a body to where its entity has been put.
brasa_status space_follow_entity(space *in, int32_t slot);

static inline bool is_present(int32_t slot, uint32_t serial) { return bodies[slot].serial == serial; }

static inline bool masks_agree(const body *a, const body *b) { return (a->mask & b->group) && (b->mask & a->group); }

static inline identity identity_of(int32_t slot) { return (identity){.slot = slot, .serial = bodies[slot].serial}; }

// A hash of a body's serial and of what it meets.
static inline uint32_t pair_hash(uint32_t serial, const identity *other) {
  uint32_t hash = serial * 0x9e3779b1U + other->serial * 0x85ebca77U + (uint32_t)other->column * 0xc2b2ae3dU +
                  (uint32_t)other->row * 0x27d4eb2fU + (uint32_t)other->slot * 0x165667b1U;
  return hash ^ hash >> 15;
}

// Whether this step's bodies have found so many neighbours that it must be given up. A heap costs by its square.
static inline bool space_is_swamped(const space *in) {
  return in->solids.finds + in->triggers.finds > BRASA_NEIGHBOUR_LIMIT;
}

// Whether triggers or tiles could be on a body's path, which must then be kept.
static inline bool space_senses(const space *in) { return in->triggers.count > 0 || in->grids.count > 0; }

// Puts a solid body and its entity somewhere.
static inline void space_place(space *in, int32_t slot, double x, double y) {
  body *self = &bodies[slot];
  motions[slot].x = self->shape.x = x;
  motions[slot].y = self->shape.y = y;
  if (!broad_move(&in->solids, slot, broad_edges(box_area(self->shape)))) in->failed = true;
}
