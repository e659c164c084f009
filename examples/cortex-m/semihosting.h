// The services of the debugger or the emulator that the firmware runs under.
#ifndef SEMIHOSTING_H
#define SEMIHOSTING_H

#include <stddef.h>
#include <stdint.h>

typedef enum { host_reading = 1, host_writing = 5 } HostMode;

/// The word that the firmware was started with.
const char* host_argument(void);

/// These stop the firmware if they fail.
int host_open(const char* path, HostMode mode);
void host_write(int file, const void* bytes, size_t size);

/// Gives the count of bytes read.
size_t host_read(int file, void* bytes, size_t size);

void host_print(const char* text);
void host_print_number(uint32_t number);
_Noreturn void host_exit(int status);

#endif
