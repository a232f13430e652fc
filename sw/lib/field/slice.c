#include "field/slice.h"

#include "common/ct.h"
#include "common/families.h"

enum {
    PLANES = COSET_GF_MAX_BITS
};

const coset_slice coset_slice_zero = {{0}};

#ifdef COSET_AVR_ASSEMBLY
typedef void product_routine(coset_slice *out, const coset_slice *a, const coset_slice *b,
                             const coset_slice *addend);

#define UNROLLED(field) coset_avr_mul_add_##field
product_routine UNROLLED(gf9), UNROLLED(gf12), UNROLLED(gf13), UNROLLED(dags_gf10),
    UNROLLED(dags_gf12);
#else
/* Horner's rule over the planes of b. With constant m and modulus, multiplying by z only
 * renames registers, and `a` and the product nearly fit in a RISC-V's. */
static COSET_ALWAYS_INLINE void mul_add_unrolled(coset_slice *out, const coset_slice *a,
                                                 const coset_slice *b, const coset_slice *addend,
                                                 unsigned modulus, unsigned m)
{
    uint32_t product[PLANES] = {0};
    COSET_UNROLL
    for (unsigned step = 0; step < m; step++) {
        const uint32_t overflow = product[m - 1];
        const uint32_t factor = b->plane[m - 1 - step];
        COSET_UNROLL
        for (unsigned i = m - 1; i > 0; i--) {
            product[i] = product[i - 1] ^ ((modulus >> i & 1) != 0 ? overflow : 0);
        }
        product[0] = overflow;
        COSET_UNROLL
        for (unsigned i = 0; i < m; i++) {
            product[i] ^= a->plane[i] & factor;
        }
    }
    COSET_UNROLL
    for (unsigned i = 0; i < PLANES; i++) {
        out->plane[i] = i < m ? product[i] ^ addend->plane[i] : 0;
    }
}

#define UNROLLED(field) mul_add_##field
#define DEFINE_UNROLLED(field, modulus, m)                                                      \
    static COSET_NOINLINE void UNROLLED(field)(coset_slice * out, const coset_slice *a,         \
                                               const coset_slice *b, const coset_slice *addend) \
    {                                                                                           \
        mul_add_unrolled(out, a, b, addend, modulus, m);                                        \
    }

DEFINE_UNROLLED(gf12, COSET_GF12_MODULUS, 12)
DEFINE_UNROLLED(gf13, COSET_GF13_MODULUS, 13)
DEFINE_UNROLLED(dags_gf10, COSET_DAGS_GF10_MODULUS, 10)
DEFINE_UNROLLED(dags_gf12, COSET_DAGS_GF12_MODULUS, 12)
#endif

static COSET_NOINLINE void mul_add_any(coset_slice *out, const coset_slice *a, const coset_slice *b,
                                       const coset_slice *addend, const coset_field *field)
{
    coset_slice product = coset_slice_zero;
    for (unsigned step = field->m; step-- > 0;) {
        const uint32_t overflow = product.plane[field->m - 1];
        uint32_t from_below = 0;
        for (unsigned i = 0; i < field->m; i++) {
            const uint32_t shifted = from_below ^ (overflow & ct_bit_mask(field->modulus, i));
            from_below = product.plane[i];
            product.plane[i] = shifted ^ (a->plane[i] & b->plane[step]);
        }
    }
    coset_slice_add(out, &product, addend);
}

void coset_slice_mul_add(coset_slice *out, const coset_slice *a, const coset_slice *b,
                         const coset_slice *addend, const coset_field *field)
{
    if (field->modulus == COSET_GF12_MODULUS) {
        UNROLLED(gf12)(out, a, b, addend);
    } else if (field->modulus == COSET_GF13_MODULUS) {
        UNROLLED(gf13)(out, a, b, addend);
    } else if (COSET_HAS(DAGS) && field->modulus == COSET_DAGS_GF12_MODULUS) {
        UNROLLED(dags_gf12)(out, a, b, addend);
    } else if (COSET_HAS(DAGS) && field->modulus == COSET_DAGS_GF10_MODULUS) {
        UNROLLED(dags_gf10)(out, a, b, addend);
#ifdef COSET_AVR_ASSEMBLY
    } else if (field->modulus == COSET_GF9_MODULUS) {
        UNROLLED(gf9)(out, a, b, addend);
#endif
    } else {
        mul_add_any(out, a, b, addend, field);
    }
}

COSET_NOINLINE void coset_slice_add(coset_slice *out, const coset_slice *a, const coset_slice *b)
{
    COSET_UNROLL
    for (unsigned i = 0; i < PLANES; i++) {
        out->plane[i] = a->plane[i] ^ b->plane[i];
    }
}

static void invert_by_powering(coset_slice *slice, const coset_field *field)
{
    coset_slice power = *slice; /* slice^(2^i - 1) */
    for (unsigned i = 1; i + 1 < field->m; i++) {
        coset_slice_mul(&power, &power, &power, field);
        coset_slice_mul(&power, &power, slice, field);
    }
    coset_slice_mul(slice, &power, &power, field);
}

/* Montgomery's trick. Zeros count as ones meanwhile, or they would spoil their whole lane. */
void coset_slice_invert(coset_slice *out, const coset_slice *in, size_t count,
                        const coset_field *field)
{
    coset_slice running;
    coset_slice factor;
    coset_slice_broadcast(&running, 1);
    for (size_t i = 0; i < count; i++) {
        const uint32_t nonzero = coset_slice_nonzero_lanes(&in[i]);
        coset_slice_select(&out[i], nonzero, &running, &coset_slice_zero);
        coset_slice_add_scalar(&factor, &in[i], 1, ~nonzero);
        coset_slice_mul(&running, &running, &factor, field);
    }
    invert_by_powering(&running, field);
    for (size_t i = count; i-- > 0;) {
        coset_slice_mul(&out[i], &out[i], &running, field);
        coset_slice_add_scalar(&factor, &in[i], 1, ~coset_slice_nonzero_lanes(&in[i]));
        coset_slice_mul(&running, &running, &factor, field);
    }
}

#ifndef COSET_AVR_ASSEMBLY
COSET_NOINLINE void coset_slice_add_scalar(coset_slice *out, const coset_slice *in, coset_gf value,
                                           uint32_t lanes)
{
    COSET_UNROLL
    for (unsigned i = 0; i < PLANES; i++) {
        out->plane[i] = in->plane[i] ^ (ct_bit_mask(value, i) & lanes);
    }
}
#endif

void coset_slice_select(coset_slice *out, uint32_t lanes, const coset_slice *if_set,
                        const coset_slice *if_clear)
{
    for (unsigned i = 0; i < PLANES; i++) {
        out->plane[i] = ct_select(lanes, if_set->plane[i], if_clear->plane[i]);
    }
}

uint32_t coset_slice_nonzero_lanes(const coset_slice *slice)
{
    uint32_t lanes = 0;
    for (unsigned i = 0; i < PLANES; i++) {
        lanes |= slice->plane[i];
    }
    return lanes;
}

coset_gf coset_slice_sum_lanes(const coset_slice *slice)
{
    uint32_t sum = 0;
    for (unsigned i = PLANES; i-- > 0;) {
        sum = sum << 1 | ct_parity(slice->plane[i]);
    }
    return (coset_gf)sum;
}

coset_gf coset_slices_get(const coset_slice *slices, size_t lane)
{
    const coset_slice *slice = &slices[lane / COSET_LANES];
    uint32_t element = 0;
    for (unsigned i = PLANES; i-- > 0;) {
        element = element << 1 | (slice->plane[i] >> lane % COSET_LANES & 1);
    }
    return (coset_gf)element;
}

void coset_slices_shift_in(coset_slice *slices, size_t count, coset_gf first)
{
    for (unsigned i = 0; i < PLANES; i++) {
        uint32_t carry = (uint32_t)first >> i & 1;
        for (size_t j = 0; j < count; j++) {
            const uint32_t plane = slices[j].plane[i];
            slices[j].plane[i] = plane << 1 | carry;
            carry = plane >> (COSET_LANES - 1);
        }
    }
}
