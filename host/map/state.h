// Maps are copied whole for rewinding, so that one comes back even after its scene has ended.
#pragma once

#include "core/state.h"

// Names all that a `tile_map` holds.
void map_visit(state_pass *pass, void *item);
