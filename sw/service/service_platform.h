/* What a platform gives the service. Each platform links one definition of these functions. */
#ifndef SERVICE_PLATFORM_H
#define SERVICE_PLATFORM_H

#include <stdint.h>

/* A counter that never wraps. It is read just before and just after each library call. */
uint64_t platform_cycles(void);

/* Brings caches and memories to one defined state. Called before each measured library call. */
void platform_settle(void);

/* Called before the clock restarts after a source, a sink or an observer, whose time is left out
 * of the count and may have disturbed that state. */
void platform_resume(void);

/* The unused stack is painted before a key operation. Afterwards its peak use, in bytes, is read.
 * It is scrubbed at the end of every request that may have left a secret there. */
void platform_stack_paint(void);
uint32_t platform_stack_peak(void);
void platform_stack_scrub(void);

/* Only the serial link calls these two. Both block for as long as it takes: the link has no
 * time-outs of its own, and does nothing but wait while it is in platform_get_byte(). */
uint8_t platform_get_byte(void);
void platform_put_byte(uint8_t byte);

#endif
