// The order in which a world's entities are drawn.
#pragma once

#include "ecs/entities.h"

// Fills the world's `ordered`: spawn order, but on a sorted layer by y and then by spawn order.
brasa_status order_by_y(entity_world *world);
