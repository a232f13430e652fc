#include "field/gf.h"

#include "common/ct.h"

#ifndef COSET_AVR_ASSEMBLY
/* With operand bits three apart, a column of an integer product sums at most five ones,
 * so its carries die before the next column that counts. */
static uint32_t carryless_product(uint32_t a, uint32_t b)
{
    const uint32_t every_third = 0x09249249;
    uint32_t product = 0;
    COSET_UNROLL
    for (unsigned phase = 0; phase < 3; phase++) {
        uint32_t sum = 0;
        COSET_UNROLL
        for (unsigned i = 0; i < 3; i++) {
            sum ^= (a & every_third << i) * (b & every_third << (phase + 3 - i) % 3);
        }
        product |= sum & every_third << phase;
    }
    return product;
}

/* Two folds suffice when the modulus's second term has degree m / 2 or less. */
static COSET_ALWAYS_INLINE coset_gf reduce_sparse(uint32_t value, uint32_t modulus, unsigned m)
{
    COSET_UNROLL
    for (unsigned fold = 0; fold < 2; fold++) {
        const uint32_t excess = value >> m;
        COSET_UNROLL
        for (unsigned i = 0; i <= COSET_GF_MAX_BITS; i++) {
            value ^= (modulus >> i & 1) != 0 ? excess << i : 0;
        }
    }
    return (coset_gf)value;
}

coset_gf coset_gf_mul(const coset_field *field, coset_gf a, coset_gf b)
{
    uint32_t product = carryless_product(a, b);
    if (field->modulus == COSET_GF12_MODULUS) {
        return reduce_sparse(product, COSET_GF12_MODULUS, 12);
    }
    if (field->modulus == COSET_GF13_MODULUS) {
        return reduce_sparse(product, COSET_GF13_MODULUS, 13);
    }
    for (unsigned i = field->m - 1U; i-- > 0;) {
        product ^= ct_bit_mask(product, field->m + i) & (uint32_t)field->modulus << i;
    }
    return (coset_gf)product;
}
#endif

coset_gf coset_gf_inverse(const coset_field *field, coset_gf a)
{
    coset_gf power = a; /* a^(2^i - 1) */
    for (unsigned i = 1; i + 1 < field->m; i++) {
        power = coset_gf_mul(field, coset_gf_mul(field, power, power), a);
    }
    return coset_gf_mul(field, power, power);
}
