// The engine's fields of every entity lie in arrays that Lua reads and writes directly, indexed by the entity's slot.
// The arrays are reserved whole and never move; only the pages in use take memory. A world lists one scene's entities
// in spawn order, and moves and draws them with no call into Lua.
#pragma once

#include "brasa/gfx.h"

enum { BRASA_ENTITY_LIMIT = 2097152 };

/// The entities of one scene.
BRASA_HANDLE(brasa_world);

typedef struct {
  double x;
  double y;
  double vx;
  double vy;
} brasa_motion;

typedef struct {
  double angle;
  double previous_x; ///< At the start of the tick, for interpolation
  double previous_y;
  double previous_angle;
} brasa_pose;

typedef struct {
  brasa_image image; ///< Its sprite's current frame, or 0
  brasa_color tint;
  float scale_x;
  float scale_y;
  uint8_t layer;
  uint8_t blend;
  bool hidden;
  bool layered;  ///< It has had playheads that are layers
  bool scripted; ///< Lua draws it
  bool swept;    ///< Physics moves it
  bool dead;
} brasa_look;

/// Every entity's motion, by slot.
BRASA_API brasa_motion *brasa_entities_motions(void);

/// Every entity's pose, by slot.
BRASA_API brasa_pose *brasa_entities_poses(void);

/// Every entity's look, by slot.
BRASA_API brasa_look *brasa_entities_looks(void);

/// How many entities have had each slot, which tells one from the next.
BRASA_API uint32_t *brasa_entities_generations(void);

/// The highest slot that this game has used.
BRASA_API int32_t brasa_entities_highest_slot(void);

/// Where an entity is drawn when the picture lies `lag` of a tick, from 0 to 1, behind the last tick.
BRASA_API void brasa_entities_drawn_at(int32_t slot, double lag, double *x, double *y, double *angle);

/// Draws an entity's sprite with the current drawing state.
BRASA_API brasa_status brasa_entities_draw_sprite(int32_t slot, double lag);

/// Makes an empty world.
BRASA_API brasa_world brasa_entities_new_world(void);

/// Frees the world and its entities' slots.
BRASA_API brasa_status brasa_world_destroy(brasa_world self);

/// Adds an entity at 0, 0 on the layer "world".
BRASA_API brasa_status brasa_world_add(brasa_world self, int32_t *slot);

/// Takes a slot for an entity that no world moves or draws yet. It must be given to `brasa_world_admit` in the end.
BRASA_API brasa_status brasa_entities_take_slot(int32_t *slot);

/// Adds the entity whose slot was taken, as `brasa_world_add` would.
BRASA_API brasa_status brasa_world_admit(brasa_world self, int32_t slot);

/// How many entities it has, with those that are dead and not yet swept.
BRASA_API brasa_status brasa_world_count(brasa_world self, int32_t *count);

/// The slot at `place`, from 0, in spawn order, or 0 past the end.
BRASA_API brasa_status brasa_world_slot_at(brasa_world self, int32_t place, int32_t *slot);

/// Frees the slots of the entities that are marked dead.
BRASA_API brasa_status brasa_world_sweep(brasa_world self);

/// Keeps every position and angle as the previous one.
BRASA_API brasa_status brasa_world_remember(brasa_world self);

/// Moves each entity that physics does not move by its velocity.
BRASA_API brasa_status brasa_world_move(brasa_world self, double dt);

/// Chooses whether the entities on `layer` are drawn in order of y, not of spawning.
BRASA_API brasa_status brasa_world_sort_by_y(brasa_world self, brasa_layer layer, bool sorted);

/// Draws entities, from place `from` in the drawing order, until one that Lua draws, and resets the drawing state for
/// it. Returns its slot, or 0 at the end, and the place to go on from. A frame starts from 0.
BRASA_API brasa_status brasa_world_draw(brasa_world self, int32_t from, double lag, int32_t *slot, int32_t *next);
