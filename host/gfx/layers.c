#include "gfx/layers.h"

#include "brasa/render.h"
#include "core/error.h"
#include "core/lifetime.h"
#include "gfx/textures.h"

static const batch_key NO_KEY = UINT64_MAX;

layer layers[BRASA_LAYER_COUNT];
uint32_t layers_pass;
uint64_t layers_serial;
static uint64_t serial_when_emptied;
static ARRAY(clip_box) clips;
static bool locked;

typedef struct {
  void (*release)(uint32_t);
  uint32_t resource;
} deferral;

static ARRAY(deferral) deferred;

void layer_close(layer *closed) { closed->key = closed->solid_key = NO_KEY; }

void layers_forget(layer *set) {
  for (int i = 0; i < BRASA_LAYER_COUNT; i++) {
    set[i].records.count = set[i].batches.count = 0;
    layer_close(&set[i]);
  }
}

void layers_free(layer *set) {
  for (int i = 0; i < BRASA_LAYER_COUNT; i++) {
    array_free(set[i].records);
    array_free(set[i].batches);
  }
  layers_forget(set);
}

static void free_all(void) {
  layers_empty();
  layers_free(layers);
  array_free(clips);
  array_free(deferred);
}

brasa_status layers_defer(void (*release)(uint32_t), uint32_t resource) {
  lifetime_on_end_game(free_all);
  return array_push(deferred, (deferral){release, resource});
}

bool layers_are_locked(void) { return locked; }

bool layers_are_empty(void) { return layers_serial == serial_when_emptied; }

void brasa_render_lock(bool lock) {
  locked = lock;
  // The next record then takes the slow path, which looks at the lock.
  for (int i = 0; i < BRASA_LAYER_COUNT; i++) layer_close(&layers[i]);
}

static brasa_status check_unlocked(void) {
  lifetime_on_end_game(free_all);
  return !locked || fail("nothing can be drawn during a tick: draw in a `draw` callback");
}

void layer_seal(layer *finished) {
  if (finished->batches.count > 0) finished->batches.items[finished->batches.count - 1].needs = finished->needs;
}

static brasa_status start_batch(layer *into, batch started) {
  if (into->batches.count == BRASA_LAYER_RECORD_LIMIT) return fail("too much is drawn on one layer");
  layer_seal(into);
  started.serial = ++layers_serial;
  started.first = into->records.count;
  if (!array_push(into->batches, started)) return 0;
  into->needs = 0;
  layer_close(into);
  return BRASA_OK;
}

static batch_key without_texture(batch_key key) { return key & ~(batch_key)(KEY_TEXTURE | KEY_LINEAR); }

static bool takes_solids(batch_key key) { return !(key & KEY_TEXTURE) || textures_is_page(key & KEY_TEXTURE); }

brasa_status layer_prepare(layer *into, batch_key key, int32_t count) {
  if (locked || into->batches.count == 0)
    if (!check_unlocked()) return 0;
  if (count > BRASA_LAYER_RECORD_LIMIT - into->records.count)
    return fail("too much is drawn on one layer: the limit is %d sprites, letters and shapes",
                BRASA_LAYER_RECORD_LIMIT);
  if (!array_reserve(into->records, into->records.count + count)) return 0;
  if (into->batches.count == 0) layer_close(into); // a zeroed layer's keys would pass for a shape's
  if (key == into->key || key == into->solid_key) return BRASA_OK;

  // A batch of shapes alone can take on a page, since they can use its white texel.
  bool shares = takes_solids(key);
  if (shares && into->key == without_texture(key))
    into->batches.items[into->batches.count - 1].key = key;
  else if (!start_batch(into, (batch){.key = key}))
    return 0;
  into->key = key;
  into->solid_key = shares ? without_texture(key) : NO_KEY;
  return BRASA_OK;
}

brasa_status layer_append_custom(layer *into, batch_key key, custom_renderer render, uint32_t subject, uint32_t part) {
  return check_unlocked() && start_batch(into, (batch){.key = key, .render = render, .subject = subject, .part = part});
}

uint32_t layers_add_clip(clip_box box) {
  if (clips.count == BRASA_LAYER_RECORD_LIMIT) return fail("too many clips in one frame");
  return check_unlocked() && array_push(clips, box) ? (uint32_t)clips.count : 0;
}

const clip_box *layers_clip(uint32_t number) {
  return number >= 1 && number <= (uint32_t)clips.count ? &clips.items[number - 1] : NULL;
}

void layers_empty(void) {
  layers_forget(layers);
  for (int32_t i = 0; i < deferred.count; i++) deferred.items[i].release(deferred.items[i].resource);
  clips.count = deferred.count = 0;
  serial_when_emptied = layers_serial;
  layers_pass++;
  locked = false;
}
