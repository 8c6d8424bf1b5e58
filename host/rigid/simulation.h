// A simulation is the rigid bodies of one world, their joints and what touches what. Each rigid body also has a body in
// the world's space, whose `outline` is its place here, from 1.
//
// Chipmunk2D solves the touches and the joints, but no cpSpace is made. A space prints a banner, cannot be copied for
// rewinding, and would need a second copy of every tile. So the library's structs lie in the engine's own arrays.
#pragma once

#include "physics/obstacles.h"
#include "rigid/meeting.h"

typedef struct {
  int32_t slot;
  uint32_t serial; // of its body in the space
  uint8_t type;
  bool sensor;
  bool swept;  // it stands in for a swept body, for the length of a step
  bool asleep; // it did not move in the last step, and nothing has disturbed it since
  int32_t group, mask;
  double reach; // how far any point of it may go in this step
  double friction, bounce, gravity_scale, damping, spin_damping, mass;
  double moment;       // infinite if it cannot be turned
  double tautness;     // the torque for each radian with which its joints pull it straight
  double idle;         // for how many seconds it has been nearly still
  int32_t island;      // the place of a body that it rests with
  int32_t first_joint; // from 1
  int32_t touches, touches_before;
  uint16_t tile_sides, tile_sides_before; // one bit for each direction in which it presses on tiles
  cpVect place, way;                      // of its entity; and where it was expected to go in this step
  cpBody mover;
  outline edge;
  form shape;
} rigid;

// Two things that touch or are about to.
typedef struct {
  uint32_t serial; // of the first
  identity other;
  int32_t first, second; // places among the rigid bodies; `second` is -1 for what cannot be moved
  int32_t count;
  bool pressed; // it has been reported
  uint32_t owner;
  cpVect normal, surface_speed, tile;
  double friction, bounce, gaps[2], closing[2];
  struct cpContact points[2];
} touch;

typedef struct {
  int32_t kind, a, b; // slots
  int32_t collide;
  cpVect on_a, on_b;
  double angle, axis, length, frequency, damping;
} joint_plan;

typedef struct {
  double low, high, speed, torque;
} joint_drive;

typedef struct {
  int32_t slot;
  joint_plan plan;
  joint_drive drive;
  bool edited;
  double force;
  int32_t first, second;             // for a step: places among the rigid bodies, or -1
  int32_t after_first, after_second; // the next joint of each
  union {
    cpConstraint any;
    cpPivotJoint pivot;
    cpGrooveJoint groove;
    cpPinJoint pin;
    cpSlideJoint slide;
    cpDampedSpring spring;
  } hold;
  cpRotaryLimitJoint limit;
  cpGearJoint lock;
  cpSimpleMotor motor;
} joint;

typedef ARRAY(touch) touch_list;

typedef struct {
  brasa_world world;
  double gravity;
  ARRAY(rigid) rigids;
  ARRAY(joint) joints;
  touch_list touches;

  // For the length of a step.
  space *in;
  cpBody ground; // stands for all that cannot be moved
  touch_list earlier;
  ARRAY(int32_t) earlier_table; // a hash table of places in `earlier`, from 1
  ARRAY(obstacle) nearby;
  ARRAY(cpArbiter) arbiters;
  ARRAY(cpConstraint *) constraints;
} simulation;

// What is kept for an entity that need not have a rigid body.
typedef struct {
  double swept_mass;
  brasa_world joint_world;
  int32_t joint; // its place there, from 1
} annex;

// A world's simulation, or NULL if it has none.
simulation *simulation_find(brasa_world world);

// The same, making one if need be. NULL is a failure.
simulation *simulation_make(brasa_world world);

// A slot's rigid body, or NULL if it has none.
rigid *rigid_at(int32_t slot);

// A slot's annex. It is NULL if it has none and `make` is false, or after a failure.
annex *annex_at(int32_t slot, bool make);

// Moves a rigid body, and bounds it in the space.
brasa_status rigid_place(space *in, rigid *self, cpVect place, double angle);

// Its outline where its entity is now.
void rigid_outline(const rigid *self, outline *made);

static inline void rigid_wake(rigid *self) {
  self->idle = 0;
  self->asleep = false;
}

static inline bool rigid_is_dynamic(const rigid *self) { return self->type == BRASA_BODY_TYPE_DYNAMIC; }

// The place of a body of the space among the rigid ones, or -1.
static inline int32_t rigid_number(int32_t slot) { return bodies[slot].outline - 1; }

// What a space calls, in hooks.c.
extern const outliner RIGID_OUTLINER;
