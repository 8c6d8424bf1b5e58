// Rigid bodies turn, have mass and friction, and are held by joints. They move within brasa_physics_step, and its
// contacts and queries include them. Their position, velocity and angle are their entity's.
#pragma once

#include "brasa/physics.h"

enum { BRASA_RIGID_CORNER_LIMIT = 16, BRASA_RIGID_SIZE_LIMIT = 100000, BRASA_RIGID_TOUCH_LIMIT = 262144 };
enum { BRASA_RIGID_SPEED_LIMIT = 20000, BRASA_RIGID_SPIN_LIMIT = 200 };

/// How a joint holds two bodies.
typedef enum {
  BRASA_JOINT_TYPE_PIVOT,
  BRASA_JOINT_TYPE_WELD,
  BRASA_JOINT_TYPE_SLIDER,
  BRASA_JOINT_TYPE_ROD,
  BRASA_JOINT_TYPE_ROPE,
  BRASA_JOINT_TYPE_SPRING
} brasa_joint_type;

/// Gives an entity a rigid body, or reshapes the one that it has: a circle if `radius` is above 0, and otherwise the
/// convex hull of `{ x1, y1, x2, y2, ... }`. It weighs `mass`, or else `density` for each square pixel.
BRASA_API brasa_status brasa_rigid_set_body(brasa_world world, int32_t slot, brasa_body_type kind, double radius,
                                            const double *points, int32_t points_count, double density, double mass,
                                            bool fixed_rotation, bool sensor, int32_t group, int32_t mask);

/// Says how a rigid body rubs, rebounds, falls and slows down.
BRASA_API void brasa_rigid_set_material(int32_t slot, double friction, double bounce, double gravity_scale,
                                        double damping, double spin_damping);

/// Takes away an entity's rigid body, if it has one.
BRASA_API void brasa_rigid_remove_body(int32_t slot);

/// Gives a rigid body's mass and area.
BRASA_API brasa_status brasa_rigid_measure(int32_t slot, double *mass, double *surface);

/// Whether an entity's rigid body has come to rest.
BRASA_API bool brasa_rigid_is_asleep(int32_t slot);

/// A rigid body's angular velocity, in radians a second.
BRASA_API double brasa_rigid_spin(int32_t slot);

/// Changes that.
BRASA_API void brasa_rigid_set_spin(int32_t slot, double spin);

/// Pushes and twists a dynamic rigid body, for the next step or, as an `impulse`, at once. The push acts at `x, y`, or
/// at the centre of mass if `centred`.
BRASA_API brasa_status brasa_rigid_push(int32_t slot, bool impulse, double push_x, double push_y, double twist,
                                        bool centred, double x, double y);

/// Says what a swept body weighs when it meets rigid ones. At 0 that is its area.
BRASA_API brasa_status brasa_rigid_set_swept_mass(int32_t slot, double mass);

/// Makes the entity in `slot` a joint, or changes it. It holds a point of the rigid body `a` to a point of `b`, each in
/// its entity's frame. If `b` has no rigid body, its point is in the world. `angle` is a's less b's at rest, and `axis`
/// a slider's direction in b's frame. A spring swings `frequency` times a second.
BRASA_API brasa_status brasa_rigid_set_joint(brasa_world world, int32_t slot, brasa_joint_type kind, int32_t a,
                                             int32_t b, double a_x, double a_y, double b_x, double b_y, double angle,
                                             double axis, double length, double frequency, double damping,
                                             bool collide);

/// Keeps a pivot's angle or a slider's travel from `low` to `high`, and turns a pivot at `speed` with up to `torque`.
BRASA_API void brasa_rigid_drive_joint(int32_t slot, double low, double high, double speed, double torque);

/// The force with which a joint held in the last step.
BRASA_API double brasa_rigid_joint_force(int32_t slot);

/// Takes away an entity's joint, if it is one.
BRASA_API void brasa_rigid_remove_joint(int32_t slot);

/// Frees a world's rigid bodies and joints.
BRASA_API void brasa_rigid_finish(brasa_world world);

/// Fills a rigid body's shape with the current drawing state.
BRASA_API brasa_status brasa_rigid_fill(int32_t slot, double lag);

/// Outlines a world's rigid bodies and joints, with lines `line` wide.
BRASA_API brasa_status brasa_rigid_draw(brasa_world world, double line, double lag);
