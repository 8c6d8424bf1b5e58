#include "core/files.h"

#include <string.h>

#include "core/array.h"
#include "core/error.h"
#include "core/lifetime.h"
#include "core/mount.h"

static char *contents; // what brasa_files_read last returned
static ARRAY(char) listing;

static void free_results(void) {
  free(contents);
  contents = NULL;
  array_free(listing);
}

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
    error_set("%s: %s", path, bytes ? mount_failure() : "out of memory");
    free(bytes);
    return NULL;
  }
  bytes[length] = '\0';
  *size = (size_t)length;
  return bytes;
}

static char *load(const game_path *found, const char *path, size_t *size) {
  PHYSFS_File *file = mount_open(found->text);
  if (!file) {
    error_set("%s: %s", path, mount_failure());
    return NULL;
  }
  char *bytes = read_whole(file, path, size);
  PHYSFS_close(file);
  return bytes;
}

char *files_load(const char *path, size_t *size) {
  game_path found;
  return path_resolve(path, &found) ? load(&found, path, size) : NULL;
}

const char *brasa_files_read(const char *path, size_t *size) {
  game_path found;
  lifetime_on_end_game(free_results);
  free(contents);
  contents = path_normalise(path, &found) ? load(&found, path, size) : NULL;
  return contents;
}

static brasa_status list_name(const char *folder, const char *name) {
  size_t folder_length = strlen(folder), length = strlen(name);
  if (!array_reserve(listing, (size_t)listing.count + folder_length + length + 2)) return 0;
  char *end = listing.items + listing.count;
  stpcpy(stpcpy(stpcpy(end, folder), "/"), name);
  bool is_folder = mount_type(end) == PHYSFS_FILETYPE_DIRECTORY;
  listing.count = (int32_t)(stpcpy(stpcpy(end, name), is_folder ? "/" : "") + 1 - listing.items);
  return BRASA_OK;
}

const char *brasa_files_list(const char *folder, size_t *size) {
  game_path found;
  if (!path_resolve_folder(folder, &found)) return NULL;
  lifetime_on_end_game(free_results);
  char **names = mount_list(found.text);
  listing.count = 0;
  brasa_status status = array_reserve(listing, 1);
  for (char **name = names; status && name && *name; name++) status = list_name(found.text, *name);
  PHYSFS_freeList(names);
  *size = (size_t)listing.count;
  return status ? listing.items : NULL;
}
