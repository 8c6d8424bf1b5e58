#include "core/paths.h"

#include <ctype.h>
#include <hb.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/mount.h"

static bool is_absolute(const char *path) { return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':'); }

static brasa_status outside(const char *path) { return fail("%s: the path leads outside the game's folder", path); }

static brasa_status append_parts(game_path *normal, const char *path) {
  if (is_absolute(path)) return outside(path);
  size_t length = strlen(normal->text);
  for (const char *part = path; *part; part += strspn(part, "/\\")) {
    size_t size = strcspn(part, "/\\");
    if (size == 2 && part[0] == '.' && part[1] == '.') {
      if (length == 0) return outside(path);
      while (length > 0 && normal->text[--length] != '/') {
      }
    } else if (size != 1 || part[0] != '.') {
      if (length + size + 2 > BRASA_PATH_LIMIT)
        return fail("%.80s...: the path is longer than %d bytes", path, BRASA_PATH_LIMIT - 2);
      if (length > 0) normal->text[length++] = '/';
      memcpy(normal->text + length, part, size);
      length += size;
    }
    part += size;
  }
  normal->text[length] = '\0';
  return BRASA_OK;
}

brasa_status path_normalise(const char *path, game_path *normal) { return path_beside("file", path, normal); }

brasa_status path_beside(const char *base, const char *relative, game_path *normal) {
  game_path joined = {""};
  if (!append_parts(&joined, base) || !append_parts(&joined, "..") || !append_parts(&joined, relative)) return 0;
  *normal = joined;
  return BRASA_OK;
}

static bool is_folder(const char *path) { return !*path || mount_type(path) == PHYSFS_FILETYPE_DIRECTORY; }

static bool is_file(const char *path) {
  PHYSFS_FileType type = mount_type(path);
  return type == PHYSFS_FILETYPE_REGULAR || type == PHYSFS_FILETYPE_SYMLINK;
}

// Appends a character with its accents apart, as macOS stores names. Returns the new length.
static size_t append_decomposed(uint32_t *text, size_t length, hb_codepoint_t character) {
  hb_codepoint_t base, mark;
  if (!hb_unicode_decompose(hb_unicode_funcs_get_default(), character, &base, &mark)) {
    text[length] = character;
    return length + (length < BRASA_PATH_LIMIT - 1);
  }
  length = append_decomposed(text, length, base);
  return mark ? append_decomposed(text, length, mark) : length;
}

// Whether two names differ at most in letter case and in how their accents are stored.
static bool is_same_name(const char *first, const char *second) {
  // Most names differ early, in plain letters.
  for (const char *a = first, *b = second; !((*a | *b) & 128); a++, b++) {
    if (tolower(*a) != tolower(*b)) return false;
    if (!*a) return true;
  }
  uint32_t characters[BRASA_PATH_LIMIT], decomposed[2][BRASA_PATH_LIMIT];
  for (int side = 0; side < 2; side++) {
    size_t length = 0;
    PHYSFS_utf8ToUcs4(side ? second : first, characters, sizeof characters);
    for (const uint32_t *character = characters; *character; character++)
      length = append_decomposed(decomposed[side], length, *character);
    decomposed[side][length] = 0;
  }
  return PHYSFS_ucs4stricmp(decomposed[0], decomposed[1]) == 0;
}

typedef struct {
  bool (*is_wanted)(const char *path);
  game_path paths[2];
  int count;
} matches;

// Adds what is wanted under `folder` that `rest` names in any letter case, until there are two.
static void match(const game_path *folder, const char *rest, matches *found) {
  game_path part;
  size_t size = strcspn(rest, "/");
  snprintf(part.text, sizeof part.text, "%.*s", (int)size, rest);
  char **names = mount_list(folder->text);
  for (char **name = names; name && *name && found->count < 2; name++) {
    if (!is_same_name(*name, part.text)) continue;
    game_path path = *folder;
    if (!append_parts(&path, *name)) continue;
    if (rest[size] == '/')
      match(&path, rest + size + 1, found);
    else if (found->is_wanted(path.text))
      found->paths[found->count++] = path;
  }
  PHYSFS_freeList(names);
}

// Leaves one match or none. Two are a failure.
static brasa_status search(const char *path, matches *fits) {
  game_path normal;
  if (!path_normalise(path, &normal)) return 0;
  fits->paths[0] = normal;
  fits->count = fits->is_wanted(normal.text);
  if (fits->count == 0) match(&(game_path){""}, normal.text, fits);
  if (fits->count > 1) return fail("%s: both %s and %s fit this path", path, fits->paths[0].text, fits->paths[1].text);
  return BRASA_OK;
}

brasa_status path_resolve(const char *path, game_path *found) {
  if (!mount_exists()) return fail("%s: no game is running", path);
  matches fits = {.is_wanted = is_file};
  if (!search(path, &fits)) return 0;
  if (fits.count == 0) return fail("%s: no such file", path);
  *found = fits.paths[0];
  return BRASA_OK;
}

brasa_status path_resolve_folder(const char *path, game_path *found) {
  matches fits = {.is_wanted = is_folder};
  if (!search(path, &fits)) return 0;
  *found = fits.paths[0];
  return BRASA_OK;
}
