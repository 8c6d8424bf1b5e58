// A* over the cells of a map's own grid, in lattice coordinates so that one search serves every orientation.
#include "core/lifetime.h"
#include "map/queries.h"

enum { STRAIGHT = 408, DIAGONAL = 577 }; // in the ratio of 1 to the root of 2, within two millionths

typedef struct {
  map_cell point;
  int64_t cost;
  int32_t parent;
  bool open; // it can be walked on
} node;

typedef struct {
  int64_t estimate, cost;
  int32_t node;
} candidate;

typedef struct {
  const tile_map *map;
  cell_range allowed;
  map_cell goal;
  bool hexagonal, diagonal;
  cell_plane places; // by lattice point: 1 more than the index of its node
  ARRAY(node) nodes;
  ARRAY(candidate) heap;
} search;

static ARRAY(int32_t) path;

static void free_path(void) { array_free(path); }

// Of equal estimates, the one that has come farther goes first, which saves searching all of an open field.
static bool precedes(candidate a, candidate b) {
  return a.estimate != b.estimate ? a.estimate < b.estimate : a.cost > b.cost;
}

static brasa_status push(search *state, candidate added) {
  if (!array_push(state->heap, added)) return 0;
  candidate *heap = state->heap.items;
  int32_t place = state->heap.count - 1;
  for (; place > 0 && precedes(added, heap[(place - 1) / 2]); place = (place - 1) / 2)
    heap[place] = heap[(place - 1) / 2];
  heap[place] = added;
  return BRASA_OK;
}

static candidate pop(search *state) {
  candidate *heap = state->heap.items, first = heap[0], moved = heap[--state->heap.count];
  int32_t place = 0;
  for (int32_t child = 1; child < state->heap.count; child = place * 2 + 1) {
    child += child + 1 < state->heap.count && precedes(heap[child + 1], heap[child]);
    if (!precedes(heap[child], moved)) break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = moved;
  return first;
}

static int64_t least_cost(const search *state, map_cell from) {
  int64_t across = (int64_t)state->goal.column - from.column, down = (int64_t)state->goal.row - from.row;
  int64_t shared = llabs(across) < llabs(down) ? llabs(across) : llabs(down);
  int64_t cost = (llabs(across) + llabs(down)) * STRAIGHT;
  if (state->hexagonal) return (across < 0) != (down < 0) ? cost - shared * STRAIGHT : cost;
  return state->diagonal ? cost - shared * (2 * STRAIGHT - DIAGONAL) : cost;
}

// A rectangular cell is open if nothing solid reaches into it, and any other if its middle is clear.
static bool is_open(const search *state, map_cell point) {
  const projection *layout = &state->map->layout;
  map_cell cell = projection_from_lattice(layout, point);
  if (!range_holds(state->allowed, cell.column, cell.row)) return false;
  map_point centre = projection_centre(layout, cell.column, cell.row);
  double share = layout->grid.orientation == BRASA_ORIENTATION_ORTHOGONAL ? 0.49 : 0.2;
  double x = layout->width * share, y = layout->height * share;
  return !query_solid_in(state->map, (map_box){centre.x - x, centre.y - y, centre.x + x, centre.y + y});
}

// The index of a point's node, or -1 after a failure.
static int32_t node_at(search *state, map_cell point) {
  uint32_t *place = cells_reach(&state->places, point.column, point.row);
  if (!place) return -1;
  if (!*place && array_push(state->nodes, (node){point, INT64_MAX, -1, is_open(state, point)}))
    *place = (uint32_t)state->nodes.count;
  return (int32_t)*place - 1;
}

static brasa_status reach(search *state, int32_t index, int32_t parent, int64_t cost) {
  node *reached = &state->nodes.items[index];
  if (cost >= reached->cost) return BRASA_OK;
  reached->cost = cost;
  reached->parent = parent;
  return push(state, (candidate){cost + least_cost(state, reached->point), cost, index});
}

static brasa_status expand(search *state, candidate from) {
  // The four sides in turn, and then the corner that follows each.
  static const map_cell STEPS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
  map_cell point = state->nodes.items[from.node].point;
  bool open[8] = {0};
  for (int i = 0; i < 8; i++) {
    bool side = i < 4 || (state->hexagonal && i % 2 == 1);
    if (!side && (state->hexagonal || !state->diagonal || !open[i - 4] || !open[(i - 3) % 4])) continue;
    int32_t next = node_at(state, (map_cell){point.column + STEPS[i].column, point.row + STEPS[i].row});
    if (next < 0) return 0;
    open[i] = state->nodes.items[next].open;
    if (open[i] && !reach(state, next, from.node, from.cost + (side ? STRAIGHT : DIAGONAL))) return 0;
  }
  return BRASA_OK;
}

static brasa_status trace_back(const search *state, int32_t goal, int32_t *steps) {
  const node *nodes = state->nodes.items;
  *steps = 0;
  for (int32_t index = goal; nodes[index].parent >= 0; index = nodes[index].parent) ++*steps;
  if (!array_reserve(path, *steps * 2)) return 0;
  for (int32_t index = goal, place = *steps * 2; place > 0; index = nodes[index].parent) {
    map_cell cell = projection_from_lattice(&state->map->layout, nodes[index].point);
    path.items[--place] = cell.row;
    path.items[--place] = cell.column;
  }
  return BRASA_OK;
}

static brasa_status run(search *state, map_cell start, int32_t limit, int32_t *steps) {
  int32_t first = node_at(state, start), goal = node_at(state, state->goal);
  if (first < 0 || goal < 0 || !reach(state, first, -1, 0)) return 0;
  state->nodes.items[goal].open = true; // the point itself is clear, though its cell may be partly solid
  while (state->heap.count > 0) {
    candidate next = pop(state);
    if (next.node == goal) return trace_back(state, goal, steps);
    if (state->nodes.count > limit) break;
    if (next.cost == state->nodes.items[next.node].cost && !expand(state, next)) return 0;
  }
  return BRASA_OK;
}

int32_t *brasa_tilemap_find_path(brasa_tilemap self, double x1, double y1, double x2, double y2, bool diagonal,
                                 int32_t limit, int32_t *steps) {
  const tile_map *map = collision_settled_map(self);
  lifetime_on_end_game(free_path);
  if (!map || !array_reserve(path, 1)) return NULL;
  const projection *layout = &map->layout;
  map_cell start = projection_cell_at(layout, (map_point){x1, y1}),
           goal = projection_cell_at(layout, (map_point){x2, y2});
  cell_range allowed = map_extent(map);
  if (layout->grid.infinite) { // a way may lead around the outside of everything
    allowed = range_with(range_with(allowed, start.column, start.row), goal.column, goal.row);
    allowed =
        (cell_range){allowed.first_column - 2, allowed.first_row - 2, allowed.last_column + 2, allowed.last_row + 2};
  }
  *steps = -1;
  if (!range_holds(allowed, start.column, start.row) || !range_holds(allowed, goal.column, goal.row) ||
      query_solid_at(map, (map_point){x2, y2}))
    return path.items;
  search state = {.map = map, .allowed = allowed, .goal = projection_to_lattice(layout, goal), .diagonal = diagonal};
  state.hexagonal = layout->grid.orientation == BRASA_ORIENTATION_HEXAGONAL;
  brasa_status status = run(&state, projection_to_lattice(layout, start), least(limit, BRASA_MAP_SEARCH_LIMIT), steps);
  cells_free(&state.places);
  array_free(state.nodes);
  array_free(state.heap);
  return status ? path.items : NULL;
}
