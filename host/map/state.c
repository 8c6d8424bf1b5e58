#include "map/state.h"

#include "map/map.h"

static void visit_plane(state_pass *pass, cell_plane *plane) {
  state_array(pass, plane->chunks);
  for (int32_t i = 0; i < plane->chunks.count; i++) state_block(pass, &plane->chunks.items[i], sizeof(cell_chunk));
  state_block(pass, &plane->table, plane->table_size * sizeof(cell_chunk *));
  for (uint32_t i = 0; i < plane->table_size; i++) state_pointer(pass, &plane->table[i]);
  state_pointer(pass, &plane->recent);
}

static void visit_layer(state_pass *pass, map_layer *layer) {
  visit_plane(pass, &layer->cells);
  visit_plane(pass, &layer->edited);
  visit_plane(pass, &layer->loaded);
  state_array(pass, layer->stamps);

  layer_collision *collision = &layer->collision;
  tile_grid_visit(pass, &collision->grid);
  state_array(pass, collision->runs);
  visit_plane(pass, &collision->run_places);
  state_array(pass, collision->stamp_runs);
  visit_plane(pass, &collision->buckets);
  state_array(pass, collision->links);

  for (int i = 0; state_is_restoring(pass) && i < MESH_LIMIT; i++) layer->drawing.meshes[i] = (layer_mesh){0};
}

void map_visit(state_pass *pass, void *item) {
  tile_map *map = item;
  state_array(pass, map->set.tiles);
  state_array(pass, map->set.places);
  state_array(pass, map->set.pictures);
  state_array(pass, map->set.frames);
  state_array(pass, map->set.animated);
  state_array(pass, map->set.outlines);
  state_array(pass, map->set.corners);
  state_array(pass, map->layers);
  for (int32_t i = 0; i < map->layers.count; i++) {
    state_block(pass, &map->layers.items[i], sizeof(map_layer));
    visit_layer(pass, map->layers.items[i]);
  }
}
