#include "backend/x86/wide.h"

#include "backend/x86/split.h"

const coset_wide coset_wide_zero = {{{0}}};

COSET_AVX2_BEGIN

/* Horner's rule over the planes of b. The product takes all but three of the registers, so the
 * barriers make the compiler read `a` afresh at each step and sum in this order. */
static COSET_ALWAYS_INLINE void multiply(coset_vector product[COSET_GF_MAX_BITS],
                                         const coset_wide *a, const coset_wide *b,
                                         coset_field field)
{
    const unsigned m = field.m;
    COSET_UNROLL
    for (unsigned i = 0; i < m; i++) {
        product[i] = a->plane[i] & b->plane[m - 1];
    }
    COSET_UNROLL
    for (unsigned step = 1; step < m; step++) {
        __asm__("" : "+r"(a), "+r"(b) : "x"(product[m - 1]));
        const coset_vector overflow = product[m - 1];
        const coset_vector factor = b->plane[m - 1 - step];
        COSET_UNROLL
        for (unsigned i = m - 1; i > 0; i--) {
            const coset_vector carry = (field.modulus >> i & 1) != 0 ? overflow : vector_zero();
            product[i] = vector_opaque(product[i - 1] ^ carry ^ (a->plane[i] & factor));
        }
        product[0] = vector_opaque(overflow ^ (a->plane[0] & factor));
    }
}

static COSET_ALWAYS_INLINE void mul_add_unrolled(coset_wide *out, const coset_wide *a,
                                                 const coset_wide *b, const coset_wide *addend,
                                                 coset_field field)
{
    coset_vector product[COSET_GF_MAX_BITS];
    multiply(product, a, b, field);
    COSET_UNROLL
    for (unsigned i = 0; i < field.m; i++) {
        out->plane[i] = product[i] ^ addend->plane[i];
    }
}

static COSET_ALWAYS_INLINE void butterfly_unrolled(coset_wide *lower, coset_wide *upper,
                                                   const coset_wide *twiddle, coset_field field)
{
    coset_vector product[COSET_GF_MAX_BITS];
    multiply(product, upper, twiddle, field);
    COSET_UNROLL
    for (unsigned i = 0; i < field.m; i++) {
        const coset_vector sum = product[i] ^ lower->plane[i];
        lower->plane[i] = sum;
        upper->plane[i] ^= sum;
    }
}

COSET_NOINLINE void coset_wide_butterfly(coset_wide *lower, coset_wide *upper,
                                         const coset_wide *twiddle, unsigned m)
{
    if (m == 12) {
        butterfly_unrolled(lower, upper, twiddle, COSET_GF12);
    } else {
        butterfly_unrolled(lower, upper, twiddle, COSET_GF13);
    }
}

COSET_NOINLINE void coset_wide_mul_add(coset_wide *out, const coset_wide *a, const coset_wide *b,
                                       const coset_wide *addend, unsigned m)
{
    if (m == 12) {
        mul_add_unrolled(out, a, b, addend, COSET_GF12);
    } else {
        mul_add_unrolled(out, a, b, addend, COSET_GF13);
    }
}

/* Counts zeros as ones, or they would spoil their whole lane. */
static void multiply_unless_zero(coset_wide *product, const coset_wide *in, unsigned m)
{
    coset_wide factor;
    wide_add_scalar(&factor, in, 1, ~wide_nonzero_lanes(in, m), m);
    coset_wide_mul(product, product, &factor, m);
}

/* Montgomery's trick. */
void coset_wide_invert(coset_wide *out, const coset_wide *in, size_t count, unsigned m)
{
    coset_wide running = coset_wide_zero;
    running.plane[0] = ~vector_zero();
    for (size_t i = 0; i < count; i++) {
        wide_keep(&out[i], &running, wide_nonzero_lanes(&in[i], m), m);
        multiply_unless_zero(&running, &in[i], m);
    }
    const coset_wide product = running;
    for (unsigned i = 1; i + 1 < m; i++) {
        coset_wide_mul(&running, &running, &running, m);
        coset_wide_mul(&running, &running, &product, m);
    }
    coset_wide_mul(&running, &running, &running, m);
    for (size_t i = count; i-- > 0;) {
        coset_wide_mul(&out[i], &out[i], &running, m);
        multiply_unless_zero(&running, &in[i], m);
    }
}

void coset_wide_pack(coset_wide *out, const coset_gf *elements)
{
    for (size_t word = 0; word < COSET_WIDE_LANES / COSET_SPLIT_LANES; word++) {
        const coset_split split = split_load(elements + word * COSET_SPLIT_LANES);
        COSET_UNROLL
        for (unsigned i = 0; i < COSET_GF_MAX_BITS; i++) {
            const coset_vector on_top =
                _mm256_slli_epi16(i < 8 ? split.low : split.high, 7 - (int)(i % 8));
            ((coset_raw_word *)&out->plane[i])[word] = (uint32_t)_mm256_movemask_epi8(on_top);
        }
    }
}

void coset_wide_unpack(coset_gf *elements, const coset_wide *in, unsigned m)
{
    const coset_vector own_bit = _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024,
                                                   2048, 4096, 8192, 16384, INT16_MIN);
    for (size_t lane = 0; lane < COSET_WIDE_LANES; lane += 16) {
        coset_vector group = vector_zero();
        for (unsigned i = m; i-- > 0;) {
            const uint16_t bits = load_le16((const uint8_t *)&in->plane[i] + lane / 8);
            const coset_vector set =
                _mm256_cmpeq_epi16(_mm256_set1_epi16((short)bits) & own_bit, own_bit);
            group = _mm256_sub_epi16(_mm256_add_epi16(group, group), set);
        }
        vector_store(elements + lane, group);
    }
}

COSET_AVX2_END
