/* A custom instruction waits for the loads just before it, so loads come in batches. */
#ifndef COSET_SOC_BATCH_H
#define COSET_SOC_BATCH_H

#include "common/bytes.h"

static COSET_ALWAYS_INLINE void load_words(uint32_t *out, const coset_raw_word *in, size_t count)
{
    COSET_UNROLL
    for (size_t i = 0; i < count; i++) {
        out[i] = in[i];
    }
    __asm__ volatile("" : : : "memory"); /* or the compiler spreads the loads out again */
}

#endif
