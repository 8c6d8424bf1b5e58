#include "core/embedded.h"

#include <stdlib.h>
#include <string.h>

static int compare_name(const void *name, const void *file) {
  return strcmp(name, ((const embedded_file *)file)->name);
}

const char *brasa_embedded_read(const char *name, size_t *size) {
  const embedded_file *file = bsearch(name, embedded_files, (size_t)embedded_file_count, sizeof *file, compare_name);
  if (!file) return NULL;
  *size = (size_t)(file->end - file->start);
  return file->start;
}

const char *brasa_embedded_name(int32_t index) {
  return index >= 0 && index < embedded_file_count ? embedded_files[index].name : NULL;
}
