/* Vectors of eight 32-bit words, on which C's operators work word by word. */
#ifndef COSET_X86_WORDS_H
#define COSET_X86_WORDS_H

#include "backend/x86/avx2.h"

#define COSET_WORD_LANE_BITS 3

typedef uint32_t coset_words __attribute__((vector_size(COSET_VECTOR_BYTES), may_alias));

COSET_AVX2_BEGIN

/* The indices of the words in one vector of an array. */
static COSET_ALWAYS_INLINE coset_words word_indices(size_t vector)
{
    return (coset_words){0, 1, 2, 3, 4, 5, 6, 7} + (uint32_t)(vector << COSET_WORD_LANE_BITS);
}

/* `lanes` is public, and counts modulo 8. */
static COSET_ALWAYS_INLINE coset_words words_at(coset_words words, coset_words lanes)
{
    return (coset_words)_mm256_permutevar8x32_epi32((coset_vector)words, (coset_vector)lanes);
}

static COSET_ALWAYS_INLINE coset_words words_min(coset_words a, coset_words b)
{
    return (coset_words)_mm256_min_epu32((coset_vector)a, (coset_vector)b);
}

/* All ones in the words that have a bit set. `bit` is public. */
static COSET_ALWAYS_INLINE coset_words words_bit_mask(coset_words words, unsigned bit)
{
    return (coset_words)_mm256_srai_epi32((coset_vector)(words << (31 - bit)), 31);
}

/* Collects that bit of the eight words. */
static COSET_ALWAYS_INLINE uint8_t words_bits(coset_words words, unsigned bit)
{
    return (uint8_t)_mm256_movemask_ps((__m256)(words << (31 - bit)));
}

static COSET_ALWAYS_INLINE coset_words words_select(coset_words mask, coset_words if_set,
                                                    coset_words if_clear)
{
    return (coset_words)vector_select((coset_vector)mask, (coset_vector)if_set,
                                      (coset_vector)if_clear);
}

COSET_AVX2_END

#endif
