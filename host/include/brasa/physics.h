// Bodies are axis-aligned boxes that the world sweeps along their entities' velocities, so none passes through another
// at any speed. Contacts are collected during a step and read after it. A world has no physics until it gets a body or
// a collision grid.
#pragma once

#include "brasa/entities.h"

enum { BRASA_BODY_SIZE_LIMIT = 100000000, BRASA_BODY_SPEED_LIMIT = 10000000, BRASA_BODY_PLACE_LIMIT = 1000000000 };
enum { BRASA_CONTACT_LIMIT = 1048576, BRASA_NEIGHBOUR_LIMIT = 33554432 };

// The bit of the collision group that tiles belong to.
enum { BRASA_TILE_GROUP = 1 };

// The sides on which a body was stopped.
enum { BRASA_SIDE_FLOOR = 1, BRASA_SIDE_CEILING = 2, BRASA_SIDE_LEFT = 4, BRASA_SIDE_RIGHT = 8 };

enum { BRASA_CONTACT_COLLISION, BRASA_CONTACT_CRUSH, BRASA_CONTACT_ENTER, BRASA_CONTACT_EXIT };

/// What moves a body: its velocity until something stops it, nothing, or its velocity whatever is in the way.
typedef enum { BRASA_BODY_TYPE_DYNAMIC, BRASA_BODY_TYPE_STATIC, BRASA_BODY_TYPE_KINEMATIC } brasa_body_type;

typedef struct {
  int32_t event;
  int32_t slot;
  int32_t other; ///< A slot, or 0 for a tile
  int32_t pair;  ///< From 1: the same in an overlap's enter and exit. An exit has nothing else
  int32_t column;
  int32_t row;
  uint32_t trigger;
  uint32_t owner; ///< Of the tile's grid
  double tile_x;
  double tile_y;
  double x;
  double y;
  double nx; ///< The normal of the other's surface
  double ny;
  double time; ///< The share of the movement that came before it
} brasa_contact;

/// Gives an entity a body, or changes the one that it has. Two bodies meet if each has the other's `group` in its
/// `mask`. A static solid is a ramp up to its right if `slope` is 1, and to its left if it is -1.
BRASA_API brasa_status brasa_physics_set_body(brasa_world world, int32_t slot, double w, double h, brasa_body_type kind,
                                              bool trigger, bool one_way, int32_t slope, int32_t group, int32_t mask);

/// Sets how an entity's body, if it has one, rebounds, falls and slips round corners.
BRASA_API void brasa_physics_set_response(int32_t slot, double bounce, double gravity_scale, double nudge);

/// Takes away an entity's body, if it has one.
BRASA_API void brasa_physics_remove_body(int32_t slot);

/// Tells that an entity's position was assigned, so that queries find its body there before the next step.
BRASA_API void brasa_physics_moved(int32_t slot);

/// The sides on which an entity's body was stopped in the last step, as a sum of bits.
BRASA_API int32_t brasa_physics_sides(int32_t slot);

/// Gives a body the sides that it had in another run. It does not report landing on the floor that they imply.
BRASA_API void brasa_physics_restore_sides(int32_t slot, int32_t sides);

/// Lets a body fall through the one-way floor that it stands on.
BRASA_API void brasa_physics_drop_through(int32_t slot);

/// Moves every body by `dt` seconds and replaces the world's contacts with this step's.
BRASA_API brasa_status brasa_physics_step(brasa_world world, double dt, double gravity, int32_t *count);

/// Adds the exits of bodies that were removed since the step to the world's contacts.
BRASA_API brasa_status brasa_physics_add_exits(brasa_world world, int32_t *count);

/// The world's contacts. They move only when there are more than ever before.
BRASA_API BRASA_OPTIONAL const brasa_contact *brasa_physics_contacts(brasa_world world);

/// Frees a world's bodies and detaches its grids.
BRASA_API void brasa_physics_finish(brasa_world world);

/// The name of a tile's trigger.
BRASA_API BRASA_OPTIONAL const char *brasa_physics_trigger_name(uint32_t number);

/// Finds what shares area with a rectangle, or holds its corner if it has no size: bodies oldest first, then tiles.
BRASA_API brasa_status brasa_physics_find_in_rect(brasa_world world, double x, double y, double w, double h,
                                                  int32_t mask, int32_t *count);

/// The same for a circle.
BRASA_API brasa_status brasa_physics_find_in_circle(brasa_world world, double x, double y, double r, int32_t mask,
                                                    int32_t *count);

/// Finds the first thing that a box meets as its centre goes from one point to another, other than the body of the
/// slot `except` and what it starts inside. A box of no size is a ray. The result's `x, y` is where the centre stops.
BRASA_API bool brasa_physics_cast(brasa_world world, double x1, double y1, double x2, double y2, double w, double h,
                                  int32_t mask, bool triggers, int32_t except);

/// What the last search or cast found, each in `other`.
BRASA_API const brasa_contact *brasa_physics_found(void);

/// Draws the bodies, contacts and collision tiles in a rectangle of the world, with lines `line` wide.
BRASA_API brasa_status brasa_physics_draw(brasa_world world, double x, double y, double w, double h, double line,
                                          double lag);
