#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dl_iterate_phdr and nftw
#include "platform/output.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"

static brasa_status failed_at(const char *path) { return fail("%s: %s", path, strerror(errno)); }

bool brasa_output_exists(const char *real_path) { return lstat(real_path, &(struct stat){0}) == 0; }

static brasa_status write_whole(const char *path, int flags, mode_t mode, const char *bytes, size_t size) {
  int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, mode);
  if (file < 0) return failed_at(path);
  struct stat about;
  bool is_plain = fstat(file, &about) == 0 && S_ISREG(about.st_mode);
  ssize_t count = 0;
  for (; size > 0 && (count = write(file, bytes, size)) > 0; bytes += count) size -= (size_t)count;
  brasa_status status = size == 0 || failed_at(path);
  status = (close(file) == 0 || failed_at(path)) && status;
  if (!status && is_plain) unlink(path);
  return status;
}

brasa_status output_write(const char *real_path, const void *bytes, size_t size) {
  return write_whole(real_path, O_TRUNC, 0666, bytes, size);
}

brasa_status brasa_output_create(const char *real_path, const char *bytes, size_t bytes_size, bool executable) {
  char folder[PATH_MAX];
  for (const char *slash = strchr(real_path, '/'); slash; slash = strchr(slash + 1, '/')) {
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - real_path), real_path);
    if (folder[0] && !brasa_output_exists(folder) && mkdir(folder, 0777) != 0) return failed_at(folder);
  }
  return write_whole(real_path, O_EXCL, executable ? 0777 : 0666, bytes, bytes_size);
}

static int remove_one(const char *path, const struct stat *about, int type, struct FTW *walk) {
  (void)about, (void)type, (void)walk;
  return remove(path);
}

brasa_status brasa_output_remove(const char *real_path) {
  return !brasa_output_exists(real_path) || nftw(real_path, remove_one, 16, FTW_DEPTH | FTW_PHYS) == 0 ||
         failed_at(real_path);
}

const char *brasa_output_binary(void) {
  static char path[PATH_MAX];
  return realpath("/proc/self/exe", path) || failed_at("/proc/self/exe") ? path : NULL;
}

const char *brasa_output_mark(void) {
  static char mark[] = "This brasa holds a game: 0";
  return mark;
}

typedef struct {
  int32_t remaining;
  const char *found;
} library_search;

static int visit_library(struct dl_phdr_info *library, size_t size, void *data) {
  (void)size;
  library_search *search = data;
  if (library->dlpi_name[0] != '/' || search->remaining-- != 0) return 0;
  search->found = library->dlpi_name;
  return 1;
}

const char *brasa_output_library(int32_t index) {
  library_search search = {.remaining = index < 0 ? INT32_MAX : index};
  dl_iterate_phdr(visit_library, &search);
  return search.found;
}
