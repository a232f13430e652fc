#ifndef COSET_SEED_H
#define COSET_SEED_H

#include "coset.h"

#include <stdbool.h>

#define COSET_SEED_BYTES 32

/* Whether every byte is the first one under `mask`, which no random seed or hash is. Only the
 * answer is public. A mask is passed, since a secret byte in its place could stay on the stack. */
bool coset_seed_repeats(const uint8_t seed[COSET_SEED_BYTES], uint8_t mask);

static inline bool coset_seed_is_zero(const uint8_t seed[COSET_SEED_BYTES])
{
    return coset_seed_repeats(seed, 0);
}

/* Whether it is one byte repeated, as in memory that was cleared, erased or never written. */
static inline bool coset_seed_is_blank(const uint8_t seed[COSET_SEED_BYTES])
{
    return coset_seed_repeats(seed, 0xFF);
}

/* Gives COSET_ERROR_RANDOM if the source is missing, fails or gives nothing but zeros. */
int coset_draw_seed(const coset_source *random, uint8_t seed[COSET_SEED_BYTES]);

#endif
