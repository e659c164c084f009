#include "stopwatch.h"

#include "semihosting.h"

#define SYSTICK_CONTROL (*(volatile uint32_t*)0xE000E010)
#define SYSTICK_RELOAD (*(volatile uint32_t*)0xE000E014)
#define SYSTICK_VALUE (*(volatile uint32_t*)0xE000E018)

enum {
  instructions_in_a_tick = 40,  // The board's clock is 25 MHz.
  interrupts_on_the_cpu_clock = 7,
};

static int profile;
static uint32_t period;
static volatile uint32_t periods;

void stopwatch_start(int profile_file) {
  profile = profile_file;
  period = profile < 0 ? 1U << 24 : 1000 / instructions_in_a_tick;
  periods = 0;
  SYSTICK_RELOAD = period - 1;
  SYSTICK_VALUE = 0;
  SYSTICK_CONTROL = interrupts_on_the_cpu_clock;
}

uint32_t stopwatch_stop(void) {
  const uint32_t ticks = period - SYSTICK_VALUE + periods * period;
  SYSTICK_CONTROL = 0;
  return ticks * instructions_in_a_tick;
}

/// `saved` is what the CPU pushed: r0 to r3, r12, lr, and then pc.
void end_period(const uint32_t* saved) {
  ++periods;
  if (profile >= 0) host_write(profile, &saved[6], sizeof saved[6]);
}

__attribute__((naked)) void systick(void) { __asm__("mov r0, sp\n b end_period"); }
