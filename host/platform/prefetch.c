#include "platform/prefetch.h"

#include <SDL.h>
#include <stdalign.h>

#include "core/lifetime.h"

// Workers wait while results of this many bytes have not been taken.
enum { WORKER_LIMIT = 4, HELD_LIMIT = 256 << 20 };

typedef struct job {
  struct job *next;
  const prefetch_kind *kind;
  char *path;
  enum { QUEUED, RUNNING, DONE } state;
  size_t held;
  alignas(max_align_t) char result[];
} job;

// Only the main thread adds and removes jobs. It does so under the lock, which also guards their states.
static job *jobs;
static size_t held;
static bool stopping;
static SDL_mutex *lock;
static SDL_cond *changed;
static SDL_Thread *workers[WORKER_LIMIT];

static job *next_queued(void) {
  job *each = jobs;
  while (each && each->state != QUEUED) each = each->next;
  return held < HELD_LIMIT ? each : NULL;
}

static int work(void *unused) {
  (void)unused;
  SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW);
  SDL_LockMutex(lock);
  while (!stopping) {
    job *taken = next_queued();
    if (!taken) {
      SDL_CondWait(changed, lock);
      continue;
    }
    taken->state = RUNNING;
    SDL_UnlockMutex(lock);
    size_t size = taken->kind->decode(taken->path, taken->result);
    SDL_LockMutex(lock);
    held += taken->held = size;
    taken->state = DONE;
    SDL_CondBroadcast(changed);
  }
  SDL_UnlockMutex(lock);
  return 0;
}

// The link that points at a file's job, or the last one.
static job **find(const char *path) {
  job **link = &jobs;
  while (*link && strcmp((*link)->path, path) != 0) link = &(*link)->next;
  return link;
}

// Removes a job. Its result goes to `result`, or is cleared if that is NULL. Returns whether there was one.
static bool finish(job **link, void *result) {
  job *ended = *link;
  SDL_LockMutex(lock);
  while (ended->state == RUNNING) SDL_CondWait(changed, lock);
  *link = ended->next;
  if (held >= HELD_LIMIT) SDL_CondBroadcast(changed);
  held -= ended->held;
  SDL_UnlockMutex(lock);
  bool decoded = ended->held > 0;
  if (decoded && result) memcpy(result, ended->result, ended->kind->result_size);
  if (decoded && !result) ended->kind->clear(ended->result);
  free(ended->path);
  free(ended);
  return decoded;
}

static void stop(void) {
  SDL_LockMutex(lock);
  stopping = true;
  SDL_CondBroadcast(changed);
  SDL_UnlockMutex(lock);
  for (int i = 0; i < WORKER_LIMIT; i++) SDL_WaitThread(workers[i], NULL);
  while (jobs) finish(&jobs, NULL);
  SDL_DestroyCond(changed);
  SDL_DestroyMutex(lock);
  memset((void *)workers, 0, sizeof workers);
  lock = NULL;
  stopping = false;
}

static bool start_workers(void) {
  if (lock) return workers[0] != NULL;
  lock = SDL_CreateMutex();
  changed = lock ? SDL_CreateCond() : NULL;
  lifetime_on_end_game(stop);
  for (int i = 0; changed && i < WORKER_LIMIT && i < SDL_GetCPUCount(); i++)
    workers[i] = SDL_CreateThread(work, "prefetch", NULL);
  return workers[0] != NULL;
}

void prefetch_start(const prefetch_kind *kind, const char *path) {
  job **link = find(path);
  job *added = *link || !start_workers() ? NULL : malloc(sizeof *added + kind->result_size);
  if (!added) return;
  *added = (job){.kind = kind, .path = strdup(path)};
  if (!added->path) {
    free(added);
    return;
  }
  SDL_LockMutex(lock);
  *link = added;
  SDL_CondBroadcast(changed);
  SDL_UnlockMutex(lock);
}

// A file that failed is decoded again, so that its message is this thread's.
brasa_status prefetch_take(const prefetch_kind *kind, const char *path, void *result) {
  job **link = find(path);
  return (*link && (*link)->kind == kind && finish(link, result)) || kind->decode(path, result) > 0;
}

bool brasa_prefetch_is_ready(const char *path) {
  const job *found = *find(path);
  if (!found) return true;
  SDL_LockMutex(lock);
  bool ready = found->state == DONE || (found->state == QUEUED && held >= HELD_LIMIT);
  SDL_UnlockMutex(lock);
  return ready;
}

void brasa_prefetch_drop(const char *path) {
  job **link = find(path);
  if (*link) finish(link, NULL);
}
