#include "script/heap.h"

#include <lauxlib.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "platform/pages.h"

enum { GRAIN = 8, LARGEST_SMALL = 1024, CACHE_LINE = 64 };
enum { SLAB_SIZE = 32 << 10, ARENA_SIZE = HUGE_PAGE_SIZE, SLABS_IN_ARENA = ARENA_SIZE / SLAB_SIZE };

// Holds blocks of one size, which follow this header. Slabs and their arenas lie at multiples of their sizes.
typedef struct slab {
  _Alignas(CACHE_LINE) void *spare; // a chain of the blocks that were given back
  char *fresh;                      // the first that was never taken
  struct slab *next, *previous;
  int32_t used, capacity;
  int32_t busy_slabs; // of the arena, in its first slab
} slab;

static slab *open_slabs[LARGEST_SMALL / GRAIN + 2]; // by size in grains: those with both used and unused blocks
static slab *empty_slabs;
static int64_t empty_count, busy_count;

static inline slab *start_of(void *address, size_t size) {
  return (slab *)((char *)address - (uintptr_t)address % size);
}

static slab *slab_at(slab *arena, int index) { return (slab *)((char *)arena + (size_t)index * SLAB_SIZE); }

// LuaJIT hashes a key that is a table by the low bits of its address, which an even count would keep the same.
static inline size_t grains_in(size_t size) { return (size + GRAIN - 1) / GRAIN | 1; }

static void enlist(slab **list, slab *added) {
  added->next = *list;
  added->previous = NULL;
  if (*list) (*list)->previous = added;
  *list = added;
}

static void delist(slab **list, slab *removed) {
  *(removed->previous ? &removed->previous->next : list) = removed->next;
  if (removed->next) removed->next->previous = removed->previous;
}

static void add_arena(void) {
  slab *arena = pages_take_huge();
  if (!arena) return;
  arena->busy_slabs = 0;
  for (int i = SLABS_IN_ARENA - 1; i >= 0; i--) enlist(&empty_slabs, slab_at(arena, i));
  empty_count += SLABS_IN_ARENA;
}

static __attribute__((noinline)) slab *open_slab(size_t grains) {
  if (!empty_slabs) add_arena();
  slab *opened = empty_slabs;
  if (!opened) return NULL;
  delist(&empty_slabs, opened);
  enlist(&open_slabs[grains], opened);
  opened->spare = NULL;
  opened->fresh = (char *)(opened + 1);
  opened->used = 0;
  opened->capacity = (int32_t)((SLAB_SIZE - sizeof(slab)) / (grains * GRAIN));
  start_of(opened, ARENA_SIZE)->busy_slabs++;
  busy_count++;
  empty_count--;
  return opened;
}

// As much may lie empty as is in use, since the collector lets the heap grow again.
static __attribute__((noinline)) void close_slab(slab **list, slab *closed) {
  delist(list, closed);
  enlist(&empty_slabs, closed);
  busy_count--;
  empty_count++;
  slab *arena = start_of(closed, ARENA_SIZE);
  if (--arena->busy_slabs > 0 || empty_count - SLABS_IN_ARENA < busy_count) return;
  for (int i = 0; i < SLABS_IN_ARENA; i++) delist(&empty_slabs, slab_at(arena, i));
  empty_count -= SLABS_IN_ARENA;
  free(arena);
}

static inline void *take(size_t size) {
  if (size > LARGEST_SMALL) return malloc(size);
  size_t grains = grains_in(size);
  slab *from = open_slabs[grains] ? open_slabs[grains] : open_slab(grains);
  if (!from) return NULL;
  void *block = from->spare;
  if (block) {
    from->spare = *(void **)block;
    __builtin_prefetch(from->spare);
  } else {
    block = from->fresh;
    from->fresh += grains * GRAIN;
  }
  if (++from->used == from->capacity) delist(&open_slabs[grains], from);
  return block;
}

static inline void give_back(void *block, size_t size) {
  if (size > LARGEST_SMALL) {
    free(block);
    return;
  }
  slab **list = &open_slabs[grains_in(size)], *to = start_of(block, SLAB_SIZE);
  *(void **)block = to->spare;
  to->spare = block;
  if (to->used-- == to->capacity) enlist(list, to);
  if (to->used == 0) close_slab(list, to);
}

static void *resize(void *unused, void *block, size_t old_size, size_t new_size) {
  (void)unused;
  if (old_size > LARGEST_SMALL && new_size > LARGEST_SMALL) return realloc(block, new_size);
  void *moved = new_size > 0 ? take(new_size) : NULL;
  if (!block || (new_size > 0 && !moved)) return moved;
  if (moved) memcpy(moved, block, old_size < new_size ? old_size : new_size);
  give_back(block, old_size);
  return moved;
}

#ifdef BRASA_SANITIZE
#include <sanitizer/lsan_interface.h>

// LeakSanitizer cannot follow LuaJIT's tagged pointers, and would take live blocks for lost when a script exits.
static void *resize_unwatched(void *unused, void *block, size_t old_size, size_t new_size) {
  __lsan_disable();
  void *moved = resize(unused, block, old_size, new_size);
  __lsan_enable();
  return moved;
}

static const lua_Alloc ALLOCATOR = resize_unwatched;
#else
static const lua_Alloc ALLOCATOR = resize;
#endif

// LuaJIT's addresses have 47 bits. On other processors only its own allocator keeps to those.
#ifdef __x86_64__
enum { ADDRESSES_FIT = 1 };
#else
enum { ADDRESSES_FIT = 0 };
#endif

lua_State *heap_new_state(void) { return ADDRESSES_FIT ? lua_newstate(ALLOCATOR, NULL) : luaL_newstate(); }
