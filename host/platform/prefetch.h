// What a subsystem needs in order to have its files decoded ahead.
#pragma once

#include "brasa/prefetch.h"

typedef struct {
  size_t result_size;
  size_t (*decode)(const char *path, void *result); // on any thread; gives the bytes that it holds, or 0 for a failure
  void (*clear)(void *result);
} prefetch_kind;

// Queues a game's file. If it cannot, the file is simply decoded when it is loaded.
void prefetch_start(const prefetch_kind *kind, const char *path);

// Fills in `result` with what was decoded ahead, waiting if that has begun, or else by decoding the file now.
brasa_status prefetch_take(const prefetch_kind *kind, const char *path, void *result);
