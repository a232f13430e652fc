#include "backend/portable/benes.h"

#include <stddef.h>

enum {
    WORD_INDEX_BITS = 5
};

static void swap_between_words(uint32_t *bits, size_t words, const uint32_t *control, size_t stride)
{
    for (size_t start = 0; start < words; start += 2 * stride) {
        for (size_t i = start; i < start + stride; i++) {
            const uint32_t change = (bits[i] ^ bits[i + stride]) & *control++;
            bits[i] ^= change;
            bits[i + stride] ^= change;
        }
    }
}

/* A word of control serves two words of bits. Shuffling it puts the first word's switches on
 * the lower bit of each pair, and the second word's on the upper. */
static void swap_within_words(uint32_t *bits, size_t words, const uint32_t *control,
                              unsigned stride_bits)
{
    static const uint32_t lower_of_pair[WORD_INDEX_BITS] = {0x55555555, 0x33333333, 0x0F0F0F0F,
                                                            0x00FF00FF, 0x0000FFFF};
    const unsigned stride = 1U << stride_bits;
    for (size_t i = 0; i < words; i += 2) {
        uint32_t switches = *control++;
        for (unsigned b = WORD_INDEX_BITS - 1; b-- > stride_bits;) {
            const unsigned distance = 1U << b;
            const uint32_t moved =
                (switches ^ switches >> distance) & lower_of_pair[b + 1] & ~lower_of_pair[b];
            switches ^= moved | moved << distance;
        }
        for (size_t j = i; j < i + 2; j++, switches >>= stride) {
            const uint32_t change =
                (bits[j] ^ bits[j] >> stride) & switches & lower_of_pair[stride_bits];
            bits[j] ^= change | change << stride;
        }
    }
}

void coset_benes_apply(uint32_t *bits, const uint32_t *control, unsigned index_bits,
                       coset_benes_direction direction)
{
    const size_t words = (size_t)1 << (index_bits - WORD_INDEX_BITS);
    const unsigned last = 2 * index_bits - 2;
    for (unsigned step = 0; step <= last; step++) {
        const unsigned layer = direction == COSET_BENES_GATHER ? step : last - step;
        const unsigned stride_bits = layer < index_bits ? layer : last - layer;
        const uint32_t *switches = control + layer * (words / 2);
        if (stride_bits < WORD_INDEX_BITS) {
            swap_within_words(bits, words, switches, stride_bits);
        } else {
            swap_between_words(bits, words, switches, (size_t)1 << (stride_bits - WORD_INDEX_BITS));
        }
    }
}
