#include "core/files.h"

#include <errno.h>
#include <physfs.h>
#include <string.h>

#include "core/array.h"
#include "core/error.h"
#include "core/lifetime.h"

static char *root;
static char *contents; // what brasa_files_read last returned
static ARRAY(char) listing;

static const char *cause(void) { return PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()); }

static void stop(void) { PHYSFS_deinit(); }

static brasa_status start(void) {
  if (PHYSFS_isInit()) return BRASA_OK;
  if (!PHYSFS_init(NULL)) return fail("cannot read files: %s", cause());
  PHYSFS_permitSymbolicLinks(1);
  lifetime_on_exit(stop);
  return BRASA_OK;
}

static void unmount(void) {
  if (root) PHYSFS_unmount(root);
  free(root);
  free(contents);
  root = contents = NULL;
  array_free(listing);
}

brasa_status brasa_files_mount(const char *folder) {
  if (!start()) return 0;
  unmount();
  lifetime_on_end_game(unmount);
  char *real = realpath(folder, NULL);
  if (!real) return fail("%s: %s", folder, strerror(errno));
  if (!PHYSFS_mount(real, NULL, 0)) {
    free(real);
    return fail("%s: not a game's folder (%s)", folder, cause());
  }
  root = real;
  return BRASA_OK;
}

const char *brasa_files_root(void) { return root; }

const char *brasa_files_binary_folder(void) { return start() ? PHYSFS_getBaseDir() : NULL; }

const char *brasa_files_resolve(const char *path) {
  static game_path found;
  return path_resolve(path, &found) ? found.text : NULL;
}

static char *read_whole(PHYSFS_File *file, const char *path, size_t *size) {
  PHYSFS_sint64 length = PHYSFS_fileLength(file);
  if (length < 0 || length > BRASA_FILE_SIZE_LIMIT) {
    error_set("%s: the file is larger than %d MiB", path, BRASA_FILE_SIZE_LIMIT >> 20);
    return NULL;
  }
  char *bytes = malloc((size_t)length + 1);
  length = bytes ? PHYSFS_readBytes(file, bytes, (PHYSFS_uint64)length) : -1;
  if (length < 0) {
    error_set("%s: %s", path, bytes ? cause() : "out of memory");
    free(bytes);
    return NULL;
  }
  bytes[length] = '\0';
  *size = (size_t)length;
  return bytes;
}

char *files_load(const char *path, size_t *size) {
  game_path found;
  if (!path_resolve(path, &found)) return NULL;
  PHYSFS_File *file = PHYSFS_openRead(found.text);
  if (!file) {
    error_set("%s: %s", path, cause());
    return NULL;
  }
  char *bytes = read_whole(file, path, size);
  PHYSFS_close(file);
  return bytes;
}

const char *brasa_files_read(const char *path, size_t *size) {
  free(contents);
  contents = files_load(path, size);
  return contents;
}

static brasa_status list_name(const char *folder, const char *name) {
  size_t folder_length = strlen(folder), length = strlen(name);
  if (!array_reserve(listing, (size_t)listing.count + folder_length + length + 2)) return 0;
  char *end = listing.items + listing.count;
  PHYSFS_Stat stat;
  stpcpy(stpcpy(stpcpy(end, folder), "/"), name);
  bool is_folder = PHYSFS_stat(end, &stat) && stat.filetype == PHYSFS_FILETYPE_DIRECTORY;
  listing.count = (int32_t)(stpcpy(stpcpy(end, name), is_folder ? "/" : "") + 1 - listing.items);
  return BRASA_OK;
}

const char *brasa_files_list(const char *folder, size_t *size) {
  game_path normal;
  if (!start() || !path_normalise(folder, &normal)) return NULL;
  char **names = PHYSFS_enumerateFiles(normal.text);
  listing.count = 0;
  brasa_status status = array_reserve(listing, 1);
  for (char **name = names; status && name && *name; name++) status = list_name(normal.text, *name);
  PHYSFS_freeList(names);
  *size = (size_t)listing.count;
  return status ? listing.items : NULL;
}
