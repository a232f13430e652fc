/* Strides below 256 work on two vectors at a time. Once one holds the even positions and the other
 * the odd, each further exchange lines up the next stride's pairs in the very order of its
 * control bits, which so need no rearranging. */
#include "backend/x86/benes.h"

COSET_AVX2_BEGIN

static COSET_ALWAYS_INLINE void swap_where(coset_vector *a, coset_vector *b, coset_vector switches)
{
    const coset_vector change = (*a ^ *b) & switches;
    *a ^= change;
    *b ^= change;
}

/* Strides 1 to 128. `control` is the layer of stride 1, and the next is `step` further. */
static void widening_layers(coset_vector *pair, const coset_vector *control, ptrdiff_t step)
{
    coset_vector a = pair[0];
    coset_vector b = pair[1];
    COSET_UNROLL
    for (unsigned i = 1; i <= COSET_VECTOR_BITS; i++) {
        vector_exchange(&a, &b, COSET_VECTOR_BITS - i);
    }
    COSET_UNROLL
    for (unsigned bit = 0; bit < COSET_VECTOR_BITS; bit++) {
        swap_where(&a, &b, control[bit * step]);
        vector_exchange(&a, &b, bit);
    }
    pair[0] = a;
    pair[1] = b;
}

/* The same, backwards. */
static void narrowing_layers(coset_vector *pair, const coset_vector *control, ptrdiff_t step)
{
    coset_vector a = pair[0];
    coset_vector b = pair[1];
    COSET_UNROLL
    for (unsigned i = 1; i <= COSET_VECTOR_BITS; i++) {
        vector_exchange(&a, &b, COSET_VECTOR_BITS - i);
        swap_where(&a, &b, control[(COSET_VECTOR_BITS - i) * step]);
    }
    COSET_UNROLL
    for (unsigned bit = 0; bit < COSET_VECTOR_BITS; bit++) {
        vector_exchange(&a, &b, bit);
    }
    pair[0] = a;
    pair[1] = b;
}

void coset_avx2_benes_apply(coset_vector *bits, const coset_vector *control, unsigned index_bits,
                            coset_benes_direction direction)
{
    const size_t pairs = (size_t)1 << (index_bits - COSET_VECTOR_BITS - 1);
    const unsigned last = 2 * index_bits - 2;
    const bool forwards = direction == COSET_BENES_GATHER;
    const coset_vector *first_layer = forwards ? control : control + last * pairs;
    const ptrdiff_t step = forwards ? (ptrdiff_t)pairs : -(ptrdiff_t)pairs;

    for (size_t i = 0; i < pairs; i++) {
        widening_layers(bits + 2 * i, first_layer + i, step);
    }
    for (unsigned layer = COSET_VECTOR_BITS; layer <= last - COSET_VECTOR_BITS; layer++) {
        const size_t stride = (size_t)1 << (min_size(layer, last - layer) - COSET_VECTOR_BITS);
        const coset_vector *switches = first_layer + layer * step;
        for (size_t i = 0; i < 2 * pairs; i = (i + stride + 1) & ~stride) {
            swap_where(&bits[i], &bits[i + stride], *switches++);
        }
    }
    for (size_t i = 0; i < pairs; i++) {
        narrowing_layers(bits + 2 * i, first_layer + last * step + i, -step);
    }
}

COSET_AVX2_END
