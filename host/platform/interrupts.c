#include "platform/interrupts.h"

#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t arrived;

static void give_up(int number) {
  (void)number;
  _exit(128 + arrived);
}

static void note(int number) {
  if (!arrived) alarm(1);
  arrived = number;
}

void interrupts_catch(void) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
  sigaction(SIGINT, &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESTART}, NULL);
  sigaction(SIGTERM, &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESTART}, NULL);
}

bool interrupts_take(void) {
  if (!arrived) return false;
  alarm(0);
  arrived = 0;
  return true;
}
