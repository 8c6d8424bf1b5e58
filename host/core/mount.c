#include "core/mount.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/archive.h"
#include "core/error.h"
#include "core/lifetime.h"

static char *root;
static bool is_folder;
static game_path inner_folder; // where the game lies in an archive

const char *mount_failure(void) { return PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()); }

static void stop(void) { PHYSFS_deinit(); }

static brasa_status start(void) {
  if (PHYSFS_isInit()) return BRASA_OK;
  if (!PHYSFS_init(NULL)) return fail("cannot read files: %s", mount_failure());
  PHYSFS_permitSymbolicLinks(1);
  lifetime_on_exit(stop);
  return BRASA_OK;
}

static void unmount(void) {
  if (root) PHYSFS_unmount(root);
  free(root);
  root = NULL;
}

static brasa_status mount(const char *real) {
  struct stat about;
  is_folder = stat(real, &about) == 0 && S_ISDIR(about.st_mode);
  inner_folder.text[0] = '\0';
  return (is_folder || archive_check(real, &inner_folder)) &&
         (PHYSFS_mount(real, NULL, 0) || fail("%s", mount_failure()));
}

brasa_status brasa_files_mount(const char *folder) {
  char *real = realpath(folder, NULL);
  if (!real) return fail("%s: %s", folder, strerror(errno));
  bool mounted = root && strcmp(real, root) == 0;
  if (!mounted) unmount();
  if (!mounted && !(start() && mount(real))) {
    free(real);
    return fail("%s: %s", folder, brasa_core_error());
  }
  lifetime_on_end_game(unmount);
  free(root);
  root = real;
  return BRASA_OK;
}

const char *brasa_files_root(void) { return is_folder ? root : NULL; }

const char *brasa_files_binary_folder(void) { return start() ? PHYSFS_getBaseDir() : NULL; }

bool mount_exists(void) { return root != NULL; }

typedef struct {
  char text[2 * BRASA_PATH_LIMIT];
} mounted_path;

static const char *locate(const char *path, mounted_path *full) {
  snprintf(full->text, sizeof full->text, "%s/%s", inner_folder.text, path);
  return full->text;
}

PHYSFS_FileType mount_type(const char *path) {
  mounted_path full;
  // PhysicsFS would also ask the system whether the file can be written, which doubles the cost.
  if (root && is_folder && snprintf(full.text, sizeof full.text, "%s/%s", root, path) < (int)sizeof full.text) {
    struct stat facts;
    if (stat(full.text, &facts) != 0) return PHYSFS_FILETYPE_OTHER;
    return S_ISDIR(facts.st_mode)   ? PHYSFS_FILETYPE_DIRECTORY
           : S_ISREG(facts.st_mode) ? PHYSFS_FILETYPE_REGULAR
                                    : PHYSFS_FILETYPE_OTHER;
  }
  PHYSFS_Stat about;
  return PHYSFS_stat(locate(path, &full), &about) ? about.filetype : PHYSFS_FILETYPE_OTHER;
}

char **mount_list(const char *folder) {
  mounted_path full;
  return root ? PHYSFS_enumerateFiles(locate(folder, &full)) : NULL;
}

PHYSFS_File *mount_open(const char *path) {
  mounted_path full;
  return PHYSFS_openRead(locate(path, &full));
}
