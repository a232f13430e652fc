#include "common/seed.h"

#include "common/ct.h"

/* Gives 1 if the seed is zero, 0 if not, or an error. */
static int draw(const coset_source *random, uint8_t seed[COSET_SEED_BYTES])
{
    uint32_t seed_bits = 0;
    if (random->read == NULL || random->read(random->user, seed, COSET_SEED_BYTES) != 0) {
        return COSET_ERROR_RANDOM;
    }
    for (size_t i = 0; i < COSET_SEED_BYTES; i++) {
        seed_bits |= seed[i];
    }
    /* Declassified: a random seed is never zero, and everyone knows the key of a chosen one. */
    return ct_declassify_mask(ct_zero_mask(seed_bits));
}

int coset_draw_seed(const coset_source *random, uint8_t seed[COSET_SEED_BYTES])
{
    const int is_zero = draw(random, seed);
    /* A second draw tells a chosen seed of zero from a dead source. */
    uint8_t probe[COSET_SEED_BYTES];
    return is_zero < 0 || (is_zero && draw(random, probe) != 0) ? COSET_ERROR_RANDOM : COSET_OK;
}
