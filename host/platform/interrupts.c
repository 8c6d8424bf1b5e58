#include "platform/interrupts.h"

#include <signal.h>
#include <unistd.h>

#include "platform/watchdog.h"

static const double PATIENCE = 0.9;

static volatile sig_atomic_t arrived;
static double processor_seconds, waited;

static void give_up(int number) {
  (void)number;
  if (!arrived) return;
  waited += watchdog_count_round(&processor_seconds, 1);
  if (waited > PATIENCE) _exit(128 + arrived);
  alarm(1);
}

static void note(int number) {
  if (!arrived) {
    waited = watchdog_count_round(&processor_seconds, 0);
    alarm(1);
  }
  arrived = number;
}

void interrupts_catch(void) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up, .sa_flags = SA_RESTART}, NULL);
  sigaction(SIGINT, &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESTART}, NULL);
  sigaction(SIGTERM, &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESTART}, NULL);
}

bool interrupts_take(void) {
  if (!arrived) return false;
  alarm(0);
  arrived = 0;
  return true;
}
