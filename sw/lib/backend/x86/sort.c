/* A layer compares the words whose indices differ in one bit. A merge runs the layers from its top
 * bit down to `depth`, and sorts downwards where the index has the next higher bit set. */
#include "backend/x86/sort.h"

enum {
    FUSED_LAYERS = 3
};

COSET_AVX2_BEGIN

static COSET_ALWAYS_INLINE coset_words words_max(coset_words a, coset_words b)
{
    return (coset_words)_mm256_max_epu32((coset_vector)a, (coset_vector)b);
}

/* Several layers on vectors that lie `step` apart, with one load and one store for each. */
static COSET_ALWAYS_INLINE void order_vectors(coset_words *first, ptrdiff_t step, unsigned layers)
{
    coset_words held[1 << FUSED_LAYERS];
    COSET_UNROLL
    for (int i = 0; i < 1 << FUSED_LAYERS; i++) {
        if (i >> layers == 0) {
            held[i] = first[i * step];
        }
    }
    COSET_UNROLL
    for (int half = 1 << (FUSED_LAYERS - 1); half > 0; half /= 2) {
        COSET_UNROLL
        for (int i = 0; i < 1 << FUSED_LAYERS; i++) {
            if ((i & half) == 0 && (i + half) >> layers == 0) {
                const coset_words smaller = words_min(held[i], held[i + half]);
                held[i + half] = words_max(held[i], held[i + half]);
                held[i] = smaller;
            }
        }
    }
    COSET_UNROLL
    for (int i = 0; i < 1 << FUSED_LAYERS; i++) {
        if (i >> layers == 0) {
            first[i * step] = held[i];
        }
    }
}

static COSET_ALWAYS_INLINE void layers_between_vectors(coset_words *values, size_t vectors,
                                                       unsigned top, unsigned lowest,
                                                       unsigned layers)
{
    const size_t stride = (size_t)1 << (lowest - COSET_WORD_LANE_BITS);
    const size_t block = stride << layers;
    for (size_t start = 0; start < vectors; start += block) {
        const bool downwards = (start >> (top + 1 - COSET_WORD_LANE_BITS) & 1) != 0;
        coset_words *first = values + start + (downwards ? block - stride : 0);
        const ptrdiff_t step = downwards ? -(ptrdiff_t)stride : (ptrdiff_t)stride;
        for (size_t i = 0; i < stride; i++) {
            order_vectors(first + i, step, layers);
        }
    }
}

static COSET_ALWAYS_INLINE coset_words order_lanes(coset_words words, unsigned bit)
{
    const coset_vector own = (coset_vector)words;
    const coset_vector other = bit == 2   ? _mm256_permute2x128_si256(own, own, 1)
                               : bit == 1 ? _mm256_shuffle_epi32(own, 0x4E)
                                          : _mm256_shuffle_epi32(own, 0xB1);
    return words_select(words_bit_mask(word_indices(0), bit), words_max(words, (coset_words)other),
                        words_min(words, (coset_words)other));
}

/* Complements sort the other way round. */
static void layers_within_vectors(coset_words *values, size_t vectors, unsigned top, unsigned depth)
{
    for (size_t i = 0; i < vectors; i++) {
        const coset_words downwards = words_bit_mask(word_indices(i), top + 1);
        coset_words words = values[i] ^ downwards;
        COSET_UNROLL
        for (unsigned layer = 1; layer <= COSET_WORD_LANE_BITS; layer++) {
            const unsigned bit = COSET_WORD_LANE_BITS - layer;
            if (depth <= bit && bit <= top) {
                words = order_lanes(words, bit);
            }
        }
        values[i] = words ^ downwards;
    }
}

void coset_avx2_sort(coset_words *values, unsigned index_bits, unsigned depth)
{
    const size_t vectors = (size_t)1 << (index_bits - COSET_WORD_LANE_BITS);
    const unsigned floor = (unsigned)max_size(depth, COSET_WORD_LANE_BITS);
    for (unsigned top = depth; top < index_bits; top++) {
        unsigned end = top + 1;
        for (; end >= floor + FUSED_LAYERS; end -= FUSED_LAYERS) {
            layers_between_vectors(values, vectors, top, end - FUSED_LAYERS, FUSED_LAYERS);
        }
        if (end == floor + 2) {
            layers_between_vectors(values, vectors, top, floor, 2);
        } else if (end == floor + 1) {
            layers_between_vectors(values, vectors, top, floor, 1);
        }
        if (depth < COSET_WORD_LANE_BITS) {
            layers_within_vectors(values, vectors, top, depth);
        }
    }
}

COSET_AVX2_END
