#include "core/lifetime.h"

#include <stdlib.h>

#include "brasa/core.h"

enum { SUBSYSTEM_LIMIT = 64 };

typedef struct {
  void (*functions[SUBSYSTEM_LIMIT])(void);
  int count;
} clean_ups;

static clean_ups of_game, of_process;

static void add(clean_ups *list, void (*clean_up)(void)) {
  for (int i = 0; i < list->count; i++)
    if (list->functions[i] == clean_up) return;
  if (list->count == SUBSYSTEM_LIMIT) abort();
  list->functions[list->count++] = clean_up;
}

static void run(clean_ups *list) {
  while (list->count > 0) list->functions[--list->count]();
}

void lifetime_on_end_game(void (*clean_up)(void)) { add(&of_game, clean_up); }

void lifetime_on_exit(void (*clean_up)(void)) { add(&of_process, clean_up); }

void brasa_core_end_game(void) { run(&of_game); }

void lifetime_exit(void) {
  run(&of_game);
  run(&of_process);
}

const char *brasa_core_version(void) { return BRASA_VERSION; }
