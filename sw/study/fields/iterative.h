/* Products and reductions that take one bit a step, as Danger et al. compare them.
 * The conditional ones branch on their operands, unless the compiler chooses otherwise. */
#ifndef STUDY_ITERATIVE_H
#define STUDY_ITERATIVE_H

#include "common/ct.h"
#include "field/gf.h"

/* `b` has at most `b_bits` bits. */
static COSET_ALWAYS_INLINE coset_gf study_conditional_mul(coset_field field, unsigned a, unsigned b,
                                                          unsigned b_bits)
{
    unsigned product = 0;
    COSET_UNROLL
    for (unsigned i = 0; i < b_bits; i++) {
        if ((b >> i & 1) != 0) {
            product ^= a;
        }
        a <<= 1;
        if (a >> field.m != 0) {
            a ^= field.modulus;
        }
    }
    return (coset_gf)product;
}

static COSET_ALWAYS_INLINE coset_gf study_unconditional_mul(coset_field field, unsigned a,
                                                            unsigned b)
{
    unsigned product = 0;
    COSET_UNROLL
    for (unsigned i = 0; i < field.m; i++) {
        product ^= a & (unsigned)ct_bit_mask(b, i);
        if (i + 1 < field.m) {
            a <<= 1;
            a ^= field.modulus & (unsigned)ct_bit_mask(a, field.m);
        }
    }
    return (coset_gf)product;
}

static COSET_ALWAYS_INLINE coset_gf study_conditional_reduce(coset_field field, uint32_t product)
{
    COSET_UNROLL
    for (unsigned done = 0; done < field.m - 1U; done++) {
        const unsigned shift = field.m - 2U - done;
        if (product >> (field.m + shift) != 0) {
            product ^= (uint32_t)field.modulus << shift;
        }
    }
    return (coset_gf)product;
}

static COSET_ALWAYS_INLINE coset_gf study_unconditional_reduce(coset_field field, uint32_t product)
{
    COSET_UNROLL
    for (unsigned done = 0; done < field.m - 1U; done++) {
        const unsigned shift = field.m - 2U - done;
        product ^= (uint32_t)field.modulus << shift & ct_bit_mask(product, field.m + shift);
    }
    return (coset_gf)product;
}

/* Reduces both halves at once. Multiplying by a bit of each selects the modulus there. */
static COSET_ALWAYS_INLINE uint64_t study_reduce_pair(coset_field field, uint64_t products)
{
    COSET_UNROLL
    for (unsigned done = 0; done < field.m - 1U; done++) {
        const unsigned shift = field.m - 2U - done;
        const uint64_t excess = products >> (field.m + shift) & UINT64_C(0x100000001);
        products ^= excess * ((uint64_t)field.modulus << shift);
    }
    return products;
}

#endif
