#include "brasa/storage.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "core/array.h"
#include "core/error.h"
#include "core/lifetime.h"

// Writers take turns, so one name serves them all and kills leave no more than one such file.
static const char UNFINISHED[] = "unfinished";

static ARRAY(char) result;

static void free_result(void) { array_free(result); }

static void begin_result(void) {
  free_result();
  lifetime_on_end_game(free_result);
}

static brasa_status append(const char *text) {
  size_t size = strlen(text) + 1;
  if (!array_reserve(result, (size_t)result.count + size)) return 0;
  memcpy(result.items + result.count, text, size);
  result.count += (int32_t)size;
  return BRASA_OK;
}

static brasa_status failure(const char *folder, const char *name) {
  return fail("%s%s: %s", folder, name, strerror(errno));
}

static int open_folder(const char *folder) { return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC); }

// Takes what open_folder gave. Flushing the folder is what makes its renames last.
static brasa_status finish(int place, bool done, const char *folder, const char *name) {
  brasa_status status = done && (fsync(place) == 0 || errno == EINVAL) ? BRASA_OK : failure(folder, name);
  if (place >= 0) close(place);
  return status;
}

const char *brasa_storage_folder(const char *id) {
  begin_result();
  char *folder = SDL_GetPrefPath("brasa", id);
  brasa_status status = folder ? append(folder) : fail("there is no folder for saves: %s", SDL_GetError());
  SDL_free(folder);
  return status ? result.items : NULL;
}

// Never waits, as opening a pipe would.
static int open_to_read(const char *folder, const char *name) {
  char path[PATH_MAX];
  errno = ENAMETOOLONG;
  bool fits = SDL_snprintf(path, sizeof path, "%s%s", folder, name) < (int)sizeof path;
  return fits ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
}

bool brasa_storage_exists(const char *folder, const char *name) {
  int file = open_to_read(folder, name);
  if (file < 0) return errno != ENOENT;
  close(file);
  return true;
}

static bool read_whole(int file) {
  struct stat facts;
  if (fstat(file, &facts) != 0) return false;
  errno = EFBIG;
  if (facts.st_size > BRASA_STORAGE_SIZE_LIMIT || !array_reserve(result, facts.st_size + 1)) return false;
  while (result.count < facts.st_size) {
    ssize_t got = read(file, result.items + result.count, (size_t)(facts.st_size - result.count));
    if (got <= 0) return got == 0;
    result.count += (int32_t)got;
  }
  return true;
}

const char *brasa_storage_read(const char *folder, const char *name, size_t *size) {
  begin_result();
  int file = open_to_read(folder, name);
  brasa_status status = file >= 0 && read_whole(file) ? BRASA_OK : failure(folder, name);
  if (file >= 0) close(file);
  *size = (size_t)result.count;
  return status ? result.items : NULL;
}

const char *brasa_storage_list(const char *folder, size_t *size) {
  begin_result();
  DIR *names = opendir(folder);
  brasa_status status = names ? array_reserve(result, 1) : failure(folder, "");
  for (struct dirent *entry; status && (entry = readdir(names));) status = append(entry->d_name);
  if (names) closedir(names);
  *size = (size_t)result.count;
  return status ? result.items : NULL;
}

static bool write_unfinished(int place, const char *bytes, size_t size) {
  int file = openat(place, UNFINISHED, O_WRONLY | O_CREAT | O_TRUNC | O_NONBLOCK | O_CLOEXEC, 0666);
  if (file < 0) return false;
  for (ssize_t put; size > 0 && (put = write(file, bytes, size)) > 0; size -= (size_t)put) bytes += put;
  bool whole = size == 0 && fsync(file) == 0;
  int cause = errno;
  close(file);
  if (!whole) unlinkat(place, UNFINISHED, 0);
  errno = cause;
  return whole;
}

static bool move(int place, const char *name, const char *to) {
  return (to[0] ? renameat(place, name, place, to) : unlinkat(place, name, 0)) == 0 || errno == ENOENT;
}

brasa_status brasa_storage_replace(const char *folder, const char *name, const char *displaced, const char *bytes,
                                   size_t bytes_size) {
  int place = open_folder(folder);
  // Two copies of a game may be running. A file system without locks still takes saves.
  if (place >= 0) flock(place, LOCK_EX);
  bool done = place >= 0 && write_unfinished(place, bytes, bytes_size) && move(place, name, displaced) &&
              renameat(place, UNFINISHED, place, name) == 0;
  return finish(place, done, folder, name);
}

brasa_status brasa_storage_move(const char *folder, const char *name, const char *to) {
  int place = open_folder(folder);
  return finish(place, place >= 0 && move(place, name, to), folder, name);
}

uint32_t brasa_storage_checksum(const char *bytes, size_t bytes_size, uint32_t skipped) {
  return (uint32_t)crc32_z(0, (const Bytef *)bytes, bytes_size > skipped ? bytes_size - skipped : 0);
}
