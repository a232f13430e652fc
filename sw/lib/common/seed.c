#include "common/seed.h"

#include "common/ct.h"

bool coset_seed_repeats(const uint8_t seed[COSET_SEED_BYTES], uint8_t mask)
{
    uint32_t difference = 0;
    for (size_t i = 0; i < COSET_SEED_BYTES; i++) {
        difference |= (uint32_t)(seed[i] ^ (seed[0] & mask));
    }
    /* Declassified: random bytes never are all the same, and everyone can guess those that are. */
    return ct_declassify_mask(ct_zero_mask(difference));
}

/* Gives 1 if the seed is zero, 0 if not, or an error. */
static int draw(const coset_source *random, uint8_t seed[COSET_SEED_BYTES])
{
    if (random->read == NULL || random->read(random->user, seed, COSET_SEED_BYTES) != 0) {
        return COSET_ERROR_RANDOM;
    }
    return coset_seed_is_zero(seed);
}

int coset_draw_seed(const coset_source *random, uint8_t seed[COSET_SEED_BYTES])
{
    const int is_zero = draw(random, seed);
    /* A second draw tells a chosen seed of zero from a dead source. */
    uint8_t probe[COSET_SEED_BYTES];
    return is_zero < 0 || (is_zero && draw(random, probe) != 0) ? COSET_ERROR_RANDOM : COSET_OK;
}
