/* Marks secrets undefined, so that Memcheck reports any branch or address that they steer.
 * Outside Valgrind the marks do nothing. */
#ifndef TAINTED_H
#define TAINTED_H

#include <valgrind/memcheck.h>

#include "kem_run.h"

void coset_taint_declassify(const void *memory, size_t bytes);

void coset_taint_declassify(const void *memory, size_t bytes)
{
    VALGRIND_MAKE_MEM_DEFINED(memory, bytes);
}

static inline int read_secret(void *user, uint8_t *out, size_t length)
{
    read_repeatable(user, out, length);
    VALGRIND_MAKE_MEM_UNDEFINED(out, length);
    return 0;
}

#endif
