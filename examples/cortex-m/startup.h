#ifndef STARTUP_H
#define STARTUP_H

#include <stdbool.h>
#include <stddef.h>

/// All the RAM that the stack and the variables leave.
extern char arena_start[], arena_end[];

/// The most bytes of the stack that have been in use at once.
size_t stack_used(void);
bool stack_has_overflowed(void);

#endif
