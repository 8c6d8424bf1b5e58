#include "platform/watchdog.h"

#include <SDL.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "core/numbers.h"

enum { ROUNDS_A_SECOND = 10 };

static SDL_Thread *thread;
static SDL_sem *stopping;
static pthread_t watched;
static atomic_int hungry_milliseconds;
static double limit;
static void (*on_bite)(double overdue);

static double overdue(void) { return hungry_milliseconds / 1e3 - limit; }

double watchdog_count_round(double *processor_seconds, double length) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  double before = *processor_seconds;
  *processor_seconds = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
  return clamp(*processor_seconds - before, length / 4, length);
}

static void handle(int number) {
  (void)number;
  if (!on_bite || overdue() < 0) return;
  on_bite(overdue());
  raise(SIGPROF);
}

static int watch(void *unused) {
  (void)unused;
  double processor_seconds = 0;
  while (SDL_SemWaitTimeout(stopping, 1000 / ROUNDS_A_SECOND) == SDL_MUTEX_TIMEDOUT) {
    hungry_milliseconds += (int)(watchdog_count_round(&processor_seconds, 1.0 / ROUNDS_A_SECOND) * 1e3);
    if (overdue() >= 0) pthread_kill(watched, SIGVTALRM);
  }
  return 0;
}

bool watchdog_start(double seconds, void (*bite)(double overdue)) {
  watchdog_stop();
  watchdog_feed();
  limit = seconds;
  on_bite = bite;
  watched = pthread_self();
  sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = handle, .sa_flags = SA_RESTART}, NULL);
  stopping = SDL_CreateSemaphore(0);
  thread = stopping ? SDL_CreateThread(watch, "watchdog", NULL) : NULL;
  return thread != NULL;
}

void watchdog_feed(void) { hungry_milliseconds = 0; }

void watchdog_stop(void) {
  on_bite = NULL;
  if (thread) SDL_SemPost(stopping);
  SDL_WaitThread(thread, NULL);
  if (stopping) SDL_DestroySemaphore(stopping);
  thread = NULL;
  stopping = NULL;
}
