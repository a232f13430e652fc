/* A word and its index are too wide for one sort. So the words are ranked by their low bits, which
 * leave room for the index, and then sorted by their high bits and that rank. */
#include "backend/x86/keygen.h"
#include "backend/x86/sort.h"
#include "code/goppa_sizes.h"
#include "common/observer.h"

enum {
    ARRAYS = 3
};

uint32_t coset_avx2_sorting_permutation_scratch_bytes(const coset_goppa_code *code)
{
    return (uint32_t)(ARRAYS * goppa_points(code) * sizeof(uint32_t));
}

COSET_AVX2_BEGIN

/* Inverts the permutation in the low `bits` bits of `in`. High bits of `out` are arbitrary. */
static void invert(coset_words *out, const coset_words *in, unsigned bits)
{
    const uint32_t index_mask = (1U << bits) - 1;
    for (size_t i = 0; i >> (bits - COSET_WORD_LANE_BITS) == 0; i++) {
        out[i] = (in[i] & index_mask) << bits | word_indices(i);
    }
    coset_avx2_sort(out, bits, 0);
}

int coset_avx2_sorting_permutation(const coset_keygen_job *job, uint32_t *words, uint16_t *pi)
{
    const unsigned bits = job->code->support_bits;
    const size_t vectors = goppa_points(job->code) >> COSET_WORD_LANE_BITS;
    const uint32_t index_mask = (1U << bits) - 1;
    coset_words *low = job->scratch;
    coset_words *high = low + vectors;
    coset_words *order = high + vectors;

    if (coset_notify(job->observer, "support") != COSET_OK) {
        return COSET_ERROR_CANCELLED;
    }
    for (size_t i = 0; i < vectors; i++) {
        high[i] = (coset_words)vector_load(words + (i << COSET_WORD_LANE_BITS));
        low[i] = high[i] << bits | word_indices(i);
    }
    coset_avx2_sort(low, bits, 0);
    invert(order, low, bits);
    for (size_t i = 0; i < vectors; i++) {
        high[i] = high[i] >> (32 - bits) << bits | (order[i] & index_mask);
    }
    coset_avx2_sort(high, bits, 0);

    /* Bring the indices and the low bits from the order of rank into the final one. */
    invert(order, high, bits);
    for (size_t i = 0; i < vectors; i++) {
        const coset_words place = order[i] << (32 - bits);
        order[i] = place | (low[i] & index_mask);
        low[i] = place | low[i] >> bits;
    }
    coset_avx2_sort(order, bits, 0);
    coset_avx2_sort(low, bits, 0);

    uint32_t repeated = 0;
    for (size_t i = 0; i < goppa_points(job->code); i++) {
        pi[i] = (uint16_t)(((const coset_raw_word *)order)[i] & index_mask);
        words[i] =
            ((const coset_raw_word *)low)[i] << bits | ((const coset_raw_word *)high)[i] >> bits;
        repeated |= i > 0 ? ct_equal_mask(words[i - 1], words[i]) : 0;
    }
    /* Declassified: a rejected candidate is never used. */
    return ct_declassify_mask(repeated) ? COSET_REJECTED : COSET_OK;
}

COSET_AVX2_END
