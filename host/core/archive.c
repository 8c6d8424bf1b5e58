#include "core/archive.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unzip.h>

#include "core/error.h"

static const uint64_t UNPACKED_SIZE_LIMIT = (uint64_t)4 << 30;

// Sums what the directory declares, so that a bomb is refused before anything is unpacked.
static brasa_status check_sizes(unzFile archive) {
  uint64_t total = 0;
  unz_file_info64 file;
  int result = unzGoToFirstFile(archive);
  for (; result == UNZ_OK; result = unzGoToNextFile(archive)) {
    if (unzGetCurrentFileInfo64(archive, &file, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK) break;
    if (file.uncompressed_size > UNPACKED_SIZE_LIMIT - total) return fail("it unpacks to more than 4 GiB");
    total += file.uncompressed_size;
  }
  return result == UNZ_END_OF_LIST_OF_FILE || fail("its list of files is damaged");
}

static bool is_whole(unzFile archive, uint64_t size) {
  static char bytes[65536];
  if (unzOpenCurrentFile(archive) != UNZ_OK) return false;
  int count;
  while ((count = unzReadCurrentFile(archive, bytes, sizeof bytes)) > 0) size -= (uint64_t)count;
  return unzCloseCurrentFile(archive) == UNZ_OK && count == 0 && size == 0;
}

static brasa_status check_files(unzFile archive, game_path *folder) {
  bool at_top = false;
  for (int result = unzGoToFirstFile(archive); result == UNZ_OK; result = unzGoToNextFile(archive)) {
    game_path name = {""};
    unz_file_info64 file;
    unzGetCurrentFileInfo64(archive, &file, name.text, sizeof name.text - 1, NULL, 0, NULL, 0);
    if (!is_whole(archive, file.uncompressed_size)) return fail("%s in it is damaged", name.text);
    const char *slash = strchr(name.text, '/');
    at_top |= strcasecmp(name.text, "main.lua") == 0;
    if (slash && strcasecmp(slash, "/main.lua") == 0)
      snprintf(folder->text, sizeof folder->text, "%.*s", (int)(slash - name.text), name.text);
  }
  if (at_top) folder->text[0] = '\0';
  return BRASA_OK;
}

brasa_status archive_check(const char *real_path, game_path *folder) {
  unzFile archive = unzOpen64(real_path);
  if (!archive) return fail("it is neither a folder nor a whole zip archive");
  brasa_status status = check_sizes(archive) && check_files(archive, folder);
  unzClose(archive);
  return status;
}

bool brasa_files_is_archive(const char *real_path) {
  unzFile archive = unzOpen64(real_path);
  return archive && unzClose(archive) == UNZ_OK;
}
