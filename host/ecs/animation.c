#include "ecs/animation.h"

#include <math.h>
#include <string.h>

#include "core/lifetime.h"
#include "core/numbers.h"
#include "core/state.h"
#include "ecs/entities.h"

enum { COMPLETION = -1 };

// Six sixtieths of a second add up to a hair less than a tenth, which must not delay a frame by a tick.
static const double TOLERANCE = 1e-9;
static const double FEWEST_BEATS = 1e-6, MOST_BEATS = 1e12;

typedef struct {
  brasa_image image;
  double start, beats;
} clip_frame;

typedef struct {
  clip_frame *frames;
  int32_t count;
  double beats;
} frame_list;

typedef struct {
  int32_t playhead, frame;
  uint32_t serial;
} event;

brasa_playhead *playheads;

static pool clips = POOL("animation", frame_list);
static ARRAY(int32_t) firsts; // by slot
static ARRAY(event) events;
static int32_t events_read, highest, first_spare, used;

static void free_clip(void *item) { free(((frame_list *)item)->frames); }

static void destroy_clips(void) { pool_clear(&clips, free_clip); }

static void destroy_playheads(void) {
  array_free(firsts);
  array_free(events);
  events_read = highest = first_spare = used = 0;
}

static void visit(state_pass *pass) {
  state_value(pass, events_read);
  state_value(pass, highest);
  state_value(pass, first_spare);
  state_value(pass, used);
  state_bytes(pass, playheads, (size_t)(highest + 1) * sizeof *playheads);
  state_array(pass, firsts);
  state_array(pass, events);
}

// Lua keeps a pointer to the array, so it lasts as long as the process.
brasa_playhead *brasa_animation_playheads(void) {
  if (!playheads) playheads = calloc(BRASA_PLAYHEAD_LIMIT + 1, sizeof *playheads);
  if (!playheads) error_set("out of memory");
  return playheads;
}

int32_t animation_first(int32_t slot) { return slot < firsts.count ? firsts.items[slot] : 0; }

static brasa_playhead *find(int32_t number) {
  if (number >= 1 && number <= highest && playheads[number].slot) return &playheads[number];
  error_set("this playhead no longer exists");
  return NULL;
}

brasa_clip brasa_animation_new_clip(const brasa_image *frames, int32_t frames_count, const double *beats,
                                    int32_t beats_count) {
  if (frames_count < 1 || beats_count != frames_count) return fail("a clip needs frames, and a length for each");
  frame_list made = {.frames = malloc((size_t)frames_count * sizeof *made.frames), .count = frames_count};
  if (!made.frames) return fail("out of memory");
  for (int32_t i = 0; i < frames_count; i++) {
    made.frames[i] = (clip_frame){frames[i], made.beats, clamp(beats[i], FEWEST_BEATS, MOST_BEATS)};
    made.beats += made.frames[i].beats;
  }
  brasa_clip handle;
  frame_list *kept = pool_add(&clips, &handle);
  if (!kept) {
    free(made.frames);
    return 0;
  }
  lifetime_on_end_game(destroy_clips);
  *kept = made;
  return handle;
}

// The link of an entity's chain that holds `number`; for 0, the one at its end.
static int32_t *link_to(int32_t slot, int32_t number) {
  int32_t *link = &firsts.items[slot];
  while (*link != number) link = &playheads[*link].next;
  return link;
}

brasa_status brasa_animation_add(int32_t slot, bool layered, int32_t *playhead) {
  if (!entities_has_slot(slot)) return fail("this entity no longer exists");
  if (!first_spare && highest == BRASA_PLAYHEAD_LIMIT)
    return fail("cannot animate another sprite: the limit is %d", BRASA_PLAYHEAD_LIMIT);
  if (!brasa_animation_playheads()) return 0;
  state_keep(visit, destroy_playheads);
  if (!array_reserve(firsts, slot + 1)) return 0;
  while (firsts.count <= slot) firsts.items[firsts.count++] = 0;
  int32_t number = first_spare ? first_spare : ++highest;
  if (first_spare) first_spare = playheads[number].next;
  playheads[number] = (brasa_playhead){.slot = slot, .layered = layered, .serial = playheads[number].serial + 1};
  *link_to(slot, 0) = *playhead = number;
  looks[slot].layered |= layered;
  used++;
  return BRASA_OK;
}

brasa_status brasa_animation_remove(int32_t playhead) {
  brasa_playhead *head = find(playhead);
  if (!head) return 0;
  *link_to(head->slot, playhead) = head->next;
  *head = (brasa_playhead){.next = first_spare, .serial = head->serial + 1};
  first_spare = playhead;
  used--;
  return BRASA_OK;
}

brasa_status brasa_animation_raise(int32_t playhead) {
  brasa_playhead *head = find(playhead);
  if (!head) return 0;
  *link_to(head->slot, playhead) = head->next;
  head->next = 0;
  *link_to(head->slot, 0) = playhead;
  return BRASA_OK;
}

static void show(brasa_playhead *head, const frame_list *clip) {
  head->image = clip->frames[head->frame].image;
  if (!head->layered) looks[head->slot].image = head->image;
}

brasa_status brasa_animation_seek(int32_t playhead, brasa_clip clip, int32_t frame) {
  brasa_playhead *head = find(playhead);
  const frame_list *list = head ? pool_get(&clips, clip) : NULL;
  if (!list) return 0;
  if (frame < 0 || frame >= list->count) return fail("the clip has no frame %d", frame);
  head->clip = clip;
  head->frame = frame;
  head->remaining = list->frames[frame].beats;
  head->finished = head->fresh = false;
  head->serial++;
  show(head, list);
  return BRASA_OK;
}

brasa_status brasa_animation_replace(int32_t playhead, brasa_clip clip) {
  brasa_playhead *head = find(playhead);
  const frame_list *list = head ? pool_get(&clips, clip) : NULL;
  if (!list) return 0;
  head->clip = clip;
  if (head->finished || head->frame < 0 || head->frame >= list->count) head->frame = list->count - 1;
  head->remaining = fmin(head->remaining, list->frames[head->frame].beats);
  show(head, list);
  return BRASA_OK;
}

double brasa_animation_progress(int32_t playhead) {
  const brasa_playhead *head = find(playhead);
  const frame_list *clip = head ? pool_find(&clips, head->clip) : NULL;
  if (!clip) return 0;
  const clip_frame *frame = &clip->frames[head->frame];
  return head->finished ? 1 : clamp((frame->start + frame->beats - head->remaining) / clip->beats, 0, 1);
}

static brasa_status report(const brasa_playhead *head, int32_t frame) {
  if (!(frame == COMPLETION ? head->reports_completion : head->reports_frames)) return BRASA_OK;
  return array_push(events, (event){(int32_t)(head - playheads), frame, head->serial});
}

// Moves on to the frame that is due. Whole rounds of a loop are skipped, so the work never depends on the step.
static brasa_status catch_up(brasa_playhead *head) {
  const frame_list *clip = pool_find(&clips, head->clip);
  if (!clip) return BRASA_OK;
  bool reported = !head->fresh || report(head, head->frame), completed = false;
  head->fresh = false;
  while (head->remaining <= TOLERANCE) {
    if (head->frame + 1 < clip->count) {
      head->frame++;
    } else {
      reported = reported && (completed || report(head, COMPLETION));
      completed = true;
      if (!head->loop) {
        head->finished = true;
        head->remaining = 0;
        break;
      }
      head->frame = 0;
      if (head->remaining < -clip->beats) head->remaining = fmod(fmax(head->remaining, -MOST_BEATS), clip->beats);
    }
    head->remaining += clip->frames[head->frame].beats;
    reported = reported && report(head, head->frame);
  }
  show(head, clip);
  return reported;
}

static inline brasa_status step(brasa_playhead *head, double dt) {
  if (head->finished) return BRASA_OK;
  head->remaining -= head->speed * dt;
  return (head->remaining > TOLERANCE && !head->fresh) || catch_up(head);
}

brasa_status brasa_animation_step(int32_t playhead, double dt) {
  brasa_playhead *head = find(playhead);
  if (dt < 0) return fail("an animation cannot step back by %g seconds", -dt);
  return head && step(head, dt);
}

brasa_status brasa_animation_advance(brasa_world world, double dt) {
  const entity_world *found = pool_get(&entity_worlds, world);
  if (!found) return 0;
  for (int32_t place = 0, count = used > 0 ? found->slots.count : 0; place < count;) {
    // Gathering with no branch lets the processor wait for many at once, in whatever order they lie.
    enum { BATCH = 128 };
    int32_t gathered[BATCH], length = 0;
    for (int32_t end = count - place > BATCH ? place + BATCH : count; place < end; place++) {
      int32_t first = animation_first(found->slots.items[place]);
      __builtin_prefetch(&playheads[first]);
      gathered[length] = first;
      length += first != 0;
    }
    for (int32_t i = 0; i < length; i++)
      for (int32_t number = gathered[i]; number; number = playheads[number].next)
        if (!playheads[number].paused && !step(&playheads[number], dt)) return 0;
  }
  return BRASA_OK;
}

int32_t brasa_animation_event_count(void) { return events.count - events_read; }

int32_t brasa_animation_take_event(int32_t *frame) {
  if (events_read == events.count) return *frame = 0;
  event taken = events.items[events_read++];
  // The unread move to the front once they are the fewer, so that a queue which is never empty does not grow.
  if (events_read * 2 >= events.count) {
    events.count -= events_read;
    memmove(events.items, events.items + events_read, (size_t)events.count * sizeof *events.items);
    events_read = 0;
  }
  *frame = taken.frame;
  return playheads[taken.playhead].serial == taken.serial ? taken.playhead : 0;
}
