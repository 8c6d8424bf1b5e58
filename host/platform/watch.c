// inotify watches folders here, never files: most editors save by putting a new file in the old one's place.
#include "brasa/watch.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "brasa/clock.h"
#include "core/array.h"
#include "core/lifetime.h"
#include "core/paths.h"

static const uint32_t EVENTS = IN_CLOSE_WRITE | IN_MODIFY | IN_CREATE | IN_MOVED_TO | IN_ONLYDIR;
static const int QUIET_MILLISECONDS = 3;
static const double LONGEST_WAIT = 0.1;

// A place at which a file can be written.
typedef struct {
  char *path;
  int folder; // the watch on its folder, or -1
} place;

typedef struct {
  char *name;
  place named, target; // `target` is where links lead, if that is elsewhere
  bool in_game, saved, open_for_writing;
  bool is_plain; // it was there when it was last looked for, with no link on the way
  bool moved;    // the file, or a folder on the way to it, may be another one now
} watched_file;

static int inotify = -1;
static ARRAY(watched_file) files;
static ARRAY(uint32_t) name_checksums; // of `files`
static ARRAY(int) folders;
static bool any_saved;
static int unreported_error;
static bool error_reported;

static void note_error(int error) {
  if (!error_reported) unreported_error = error;
}

// The descriptor is left for the process's end to close. Closing it waits about 10 ms for the kernel to free the
// watches, and by then it mostly has.
static void forget_files(void) {
  for (int32_t i = 0; i < folders.count; i++) inotify_rm_watch(inotify, folders.items[i]);
  for (int32_t i = 0; i < files.count; i++) {
    free(files.items[i].name);
    free(files.items[i].named.path);
    free(files.items[i].target.path);
  }
  array_free(files);
  array_free(name_checksums);
  array_free(folders);
  any_saved = error_reported = false;
  unreported_error = 0;
}

static int watch_folder(const char *path) {
  int folder = inotify_add_watch(inotify, path, EVENTS);
  if (folder < 0) {
    if (errno == ENOSPC || errno == ENOMEM) note_error(errno);
    return -1;
  }
  for (int32_t i = 0; i < folders.count; i++) {
    if (folders.items[i] == folder) return folder;
  }
  if (!array_push(folders, folder)) note_error(ENOMEM);
  return folder;
}

// Watches each folder of `path` that ends at or after the byte `from`.
static void watch_place(place *spot, const char *path, size_t from) {
  free(spot->path);
  *spot = (place){.path = strdup(path), .folder = -1};
  if (!spot->path) note_error(ENOMEM);
  for (char *slash = spot->path ? strchr(spot->path + from, '/') : NULL; slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    spot->folder = watch_folder(slash == spot->path ? "/" : spot->path);
    *slash = '/';
  }
}

static void arm(watched_file *file) {
  char path[PATH_MAX], target[PATH_MAX];
  const char *root = brasa_files_root();
  game_path spelled;
  if (!file->in_game) {
    watch_place(&file->named, file->name, strrchr(file->name, '/') - file->name);
  } else if (root && (path_resolve(file->name, &spelled) || path_normalise(file->name, &spelled))) {
    root = root[1] ? root : "";
    if (snprintf(path, sizeof path, "%s/%s", root, spelled.text) >= (int)sizeof path) return;
    watch_place(&file->named, path, strlen(root));
  }
  // A target that is gone for the moment stays watched, since it is about to be written again.
  file->is_plain = false;
  if (file->named.path && realpath(file->named.path, target)) {
    file->is_plain = !file->target.path && strcmp(target, file->named.path) == 0;
    if (!file->is_plain) watch_place(&file->target, target, 0);
  } else if (file->target.path) {
    snprintf(target, sizeof target, "%s", file->target.path);
    watch_place(&file->target, target, 0);
  }
}

// Files mostly load a folder at a time. One that is no link, beside another that is none, needs only that one's watch.
static bool arm_beside(watched_file *file, const watched_file *neighbour) {
  const char *slash = strrchr(file->name, '/'), *last = slash ? slash + 1 : file->name, *beside = neighbour->named.path;
  size_t length = (size_t)(last - file->name);
  if (!neighbour->is_plain || neighbour->in_game != file->in_game || strpbrk(last, "\\") ||
      strncmp(neighbour->name, file->name, length) != 0 || strpbrk(neighbour->name + length, "/\\"))
    return false;
  char path[PATH_MAX];
  struct stat status;
  snprintf(path, sizeof path, "%.*s/%s", (int)(strrchr(beside, '/') - beside), beside, last);
  if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
  file->named = (place){.path = strdup(path), .folder = neighbour->named.folder};
  return file->is_plain = file->named.path != NULL;
}

static void add(const char *name, bool in_game) {
  uint32_t checksum = (uint32_t)crc32_z(0, (const Bytef *)name, strlen(name));
  for (int32_t i = 0; i < files.count; i++) {
    if (name_checksums.items[i] == checksum && strcmp(files.items[i].name, name) == 0) return;
  }
  lifetime_on_end_game(forget_files);
  if (inotify < 0) inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  if (inotify < 0) {
    note_error(errno);
    return;
  }
  watched_file file = {.name = strdup(name), .in_game = in_game, .named.folder = -1, .target.folder = -1};
  if (file.name && array_reserve(name_checksums, files.count + 1) && array_push(files, file)) {
    watched_file *added = &files.items[files.count - 1];
    name_checksums.items[name_checksums.count++] = checksum;
    if (files.count == 1 || !arm_beside(added, added - 1)) arm(added);
  } else {
    free(file.name);
    note_error(ENOMEM);
  }
}

void brasa_watch_file(const char *path) {
  if (brasa_files_root() && path[0] != '/') add(path, true);
}

void brasa_watch_real_file(const char *path) {
  if (path[0] == '/') add(path, false);
}

static bool is_at(const place *spot, const struct inotify_event *event) {
  return spot->path && spot->folder == event->wd && strcasecmp(strrchr(spot->path, '/') + 1, event->name) == 0;
}

static bool passes_through(const place *spot, const char *folder_name) {
  size_t length = strlen(folder_name);
  for (const char *slash = spot->path; slash; slash = strchr(slash + 1, '/')) {
    if (strncasecmp(slash + 1, folder_name, length) == 0 && slash[1 + length] == '/') return true;
  }
  return false;
}

// A link is whole as soon as it is made. Any other new file has yet to be written.
static bool is_link(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 && (S_ISLNK(status.st_mode) || status.st_nlink > 1);
}

// Returns whether the event concerns the file.
static bool apply_event(watched_file *file, const struct inotify_event *event) {
  bool appeared = event->mask & (IN_CREATE | IN_MOVED_TO);
  const place *spot = is_at(&file->named, event) ? &file->named : is_at(&file->target, event) ? &file->target : NULL;
  if (spot) {
    file->open_for_writing = (event->mask & IN_MODIFY) || ((event->mask & IN_CREATE) && !is_link(spot->path));
    file->saved = file->saved || !file->open_for_writing;
    file->moved = file->moved || appeared;
    return true;
  }
  if (!appeared || !(passes_through(&file->named, event->name) || passes_through(&file->target, event->name))) {
    return false;
  }
  file->moved = file->saved = true;
  file->open_for_writing = false;
  return true;
}

// Returns whether an event concerned a watched file.
static bool read_events(void) {
  alignas(struct inotify_event) char buffer[8192];
  bool relevant = false;
  double deadline = 0;
  for (ssize_t size; (size = read(inotify, buffer, sizeof buffer)) > 0;) {
    for (const char *at = buffer; at < buffer + size;) {
      const struct inotify_event *event = (const struct inotify_event *)at;
      for (int32_t i = 0; i < files.count; i++) {
        watched_file *file = &files.items[i];
        if (event->mask & IN_Q_OVERFLOW) {
          relevant = file->moved = file->saved = true;
          file->open_for_writing = false;
        } else if (event->len > 0 && apply_event(file, event)) {
          relevant = true;
        }
      }
      at += sizeof *event + event->len;
    }
    if (deadline == 0) deadline = brasa_clock_now() + LONGEST_WAIT;
    if (brasa_clock_now() > deadline) break;
  }
  for (int32_t i = 0; relevant && i < files.count; i++) {
    if (files.items[i].moved) arm(&files.items[i]);
    files.items[i].moved = false;
  }
  return relevant;
}

bool brasa_watch_poll(void) {
  if (files.count > 0 && read_events()) {
    double deadline = brasa_clock_now() + LONGEST_WAIT;
    struct pollfd news = {.fd = inotify, .events = POLLIN};
    // Writes to other files count too: an editor fills a temporary file before it renames it.
    while (brasa_clock_now() < deadline && poll(&news, 1, QUIET_MILLISECONDS) > 0) read_events();
    any_saved = true;
  }
  return any_saved || unreported_error != 0;
}

// A file in a folder that was new when it was created may be empty only because it is not yet written.
static bool has_contents(const watched_file *file) {
  struct stat status;
  return file->named.path && stat(file->named.path, &status) == 0 && status.st_size > 0;
}

const char *brasa_watch_next(void) {
  for (int32_t i = 0; any_saved && i < files.count; i++) {
    watched_file *file = &files.items[i];
    if (!file->saved || file->open_for_writing) continue;
    file->saved = false;
    if (has_contents(file)) return file->name;
  }
  any_saved = false;
  return NULL;
}

const char *brasa_watch_problem(void) {
  int error = unreported_error;
  if (error == 0) return NULL;
  unreported_error = 0;
  error_reported = true;
  if (error == ENOSPC) return "the system's limit on watched folders (fs.inotify.max_user_watches) is reached";
  if (error == EMFILE) return "the system's limit on watching programs (fs.inotify.max_user_instances) is reached";
  return strerror(error);
}
