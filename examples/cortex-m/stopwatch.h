// Counts instructions under `qemu-system-arm -icount shift=0`, where each takes one nanosecond.
#ifndef STOPWATCH_H
#define STOPWATCH_H

#include <stdint.h>

/// With a file from host_open(), also writes to it the address that is running at every 1000th
/// instruction, which makes the count a little too high. -1 is for none.
void stopwatch_start(int profile_file);

/// To the nearest 40.
uint32_t stopwatch_stop(void);

#endif
