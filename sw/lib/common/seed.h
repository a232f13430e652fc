#ifndef COSET_SEED_H
#define COSET_SEED_H

#include "coset.h"

#define COSET_SEED_BYTES 32

/* Gives COSET_ERROR_RANDOM if the source is missing, fails or gives nothing but zeros. */
int coset_draw_seed(const coset_source *random, uint8_t seed[COSET_SEED_BYTES]);

#endif
