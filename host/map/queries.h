// Questions about a map's solid shapes. One-way shapes never count.
#pragma once

#include "map/map.h"

bool query_solid_at(const tile_map *map, map_point point);

// Whether a solid shape shares any area with a small box.
bool query_solid_in(const tile_map *map, map_box box);
