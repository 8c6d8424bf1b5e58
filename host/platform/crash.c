#include "brasa/crash.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "platform/window.h"

static const struct {
  int number;
  const char *name;
} FAULTS[] = {{SIGSEGV, "The process crashed with SIGSEGV.\n"},
              {SIGBUS, "The process crashed with SIGBUS.\n"},
              {SIGILL, "The process crashed with SIGILL.\n"},
              {SIGFPE, "The process crashed with SIGFPE.\n"},
              {SIGABRT, "The process crashed with SIGABRT.\n"}};

enum { FAULT_COUNT = sizeof FAULTS / sizeof *FAULTS, TEXT_LIMIT = 3 * PATH_MAX };

static char path[PATH_MAX], log_heading[TEXT_LIMIT], last_words[TEXT_LIMIT];

static bool say(int file, const char *text) { return write(file, text, strlen(text)) >= 0; }

static void report(int number) {
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  for (int i = 0; file >= 0 && i < FAULT_COUNT; i++)
    if (FAULTS[i].number == number && say(file, log_heading)) say(file, FAULTS[i].name);
  say(STDERR_FILENO, last_words);
  (void)raise(number);
}

void brasa_crash_watch(const char *log_path, const char *heading, const char *message) {
  static char stack[1 << 16]; // the process's own may be what has run out
  (void)snprintf(path, sizeof path, "%s", log_path);
  (void)snprintf(log_heading, sizeof log_heading, "%s", heading);
  (void)snprintf(last_words, sizeof last_words, "%s", message);
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  struct sigaction action = {.sa_handler = report, .sa_flags = (int)(SA_RESETHAND | SA_ONSTACK)};
  for (int i = 0; i < FAULT_COUNT; i++) sigaction(FAULTS[i].number, &action, NULL);
}

void brasa_crash_show(const char *title, const char *message) {
  if (!window_handle() || brasa_window_is_headless()) return;
  SDL_HideWindow(window_handle()); // it may fill the screen
  SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, message, NULL);
}

int32_t brasa_crash_process(void) { return getpid(); }
