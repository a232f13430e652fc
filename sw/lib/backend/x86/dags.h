/* What the AVX2 kernels of DAGS share. */
#ifndef COSET_X86_DAGS_H
#define COSET_X86_DAGS_H

#include "backend/dags_kernels.h"
#include "backend/x86/avx2.h"

uint32_t coset_avx2_dags_solver_bytes(size_t w);

COSET_AVX2_BEGIN

uint32_t coset_avx2_dags_solve(const coset_field *flat, coset_gf *locator, coset_gf *evaluator,
                               const coset_gf *syndromes, size_t w, void *scratch);

static COSET_ALWAYS_INLINE coset_vector top_bit_masks(coset_vector halves)
{
    return _mm256_srai_epi16(halves, 15);
}

static COSET_ALWAYS_INLINE coset_vector bit_masks(coset_vector halves, int bit)
{
    return top_bit_masks(_mm256_slli_epi16(halves, 15 - bit));
}

/* `tables` is two tables of 16 bytes. The nibbles pick bytes within a register, and no address. */
static COSET_ALWAYS_INLINE coset_vector look_up(const coset_vector *tables, unsigned half,
                                                coset_vector nibbles)
{
    const __m128i table = _mm_load_si128((const __m128i *)tables + half);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), nibbles);
}

static COSET_ALWAYS_INLINE coset_vector low_nibbles(coset_vector bytes)
{
    return bytes & _mm256_set1_epi8(0x0F);
}

COSET_AVX2_END

#endif
