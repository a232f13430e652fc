#include "bitsliced.h"

#include <limits.h>

#include "common/compiler.h"

/* A 32-bit CPU multiplies the halves of the planes in turn, or it would run out of registers. */
typedef size_t __attribute__((may_alias)) part;

enum {
    MAX_PLANES = 12,
    PARTS = STUDY_LANES / (CHAR_BIT * sizeof(part))
};

static COSET_ALWAYS_INLINE void slice_group(uint64_t *out, const coset_gf *in, unsigned m)
{
    COSET_UNROLL
    for (unsigned i = 0; i < m; i++) {
        uint32_t half[2] = {0, 0};
        for (unsigned lane = STUDY_LANES / 2; lane-- > 0;) {
            half[0] = 2 * half[0] + ((unsigned)in[lane] >> i & 1);
            half[1] = 2 * half[1] + ((unsigned)in[lane + STUDY_LANES / 2] >> i & 1);
        }
        out[i] = (uint64_t)half[1] << 32 | half[0];
    }
}

static COSET_ALWAYS_INLINE void unslice_group(coset_gf *out, const uint64_t *in, unsigned m)
{
    uint64_t plane[MAX_PLANES];
    COSET_UNROLL
    for (unsigned i = 0; i < m; i++) {
        plane[i] = in[i];
    }
    for (unsigned lane = 0; lane < STUDY_LANES; lane++) {
        unsigned element = 0;
        COSET_UNROLL
        for (unsigned i = 0; i < m; i++) {
            element |= (unsigned)(plane[i] & 1) << i;
            plane[i] >>= 1;
        }
        out[lane] = (coset_gf)element;
    }
}

/* A baseline should be as fast as its method allows. Summing by columns, with each sum held in a
 * register, beats both Horner's rule and the paper's order, by rows of shifted operands. */
static COSET_ALWAYS_INLINE void mul_part(part *restrict out, const part *a, const part *b,
                                         coset_field field)
{
    const unsigned m = field.m;
    part sum[2 * MAX_PLANES - 1];
    COSET_UNROLL
    for (unsigned column = 0; column < 2 * m - 1; column++) {
        sum[column] = 0;
        COSET_UNROLL
        for (unsigned i = 0; i < m; i++) {
            if (i <= column && column - i < m) {
                sum[column] ^= a[i * PARTS] & b[(column - i) * PARTS];
                __asm__ volatile("" : "+r"(sum[column]));
            }
        }
    }
    COSET_UNROLL
    for (unsigned column = 2 * m - 2; column >= m; column--) {
        COSET_UNROLL
        for (unsigned term = 0; term < m; term++) {
            if (((unsigned)field.modulus >> term & 1) != 0) {
                sum[column - m + term] ^= sum[column];
            }
        }
    }
    COSET_UNROLL
    for (unsigned i = 0; i < m; i++) {
        out[i * PARTS] = sum[i];
    }
}

static COSET_ALWAYS_INLINE void mul_group(uint64_t *restrict out, const uint64_t *a,
                                          const uint64_t *b, coset_field field)
{
    for (size_t i = 0; i < PARTS; i++) {
        mul_part((part *)out + i, (const part *)a + i, (const part *)b + i, field);
    }
}

void study_slice(uint64_t *out, const coset_gf *in, size_t groups, unsigned m)
{
    for (; groups > 0; groups--, out += m, in += STUDY_LANES) {
        if (m == 6) {
            slice_group(out, in, 6);
        } else {
            slice_group(out, in, 12);
        }
    }
}

void study_unslice(coset_gf *out, const uint64_t *in, size_t groups, unsigned m)
{
    for (; groups > 0; groups--, out += STUDY_LANES, in += m) {
        if (m == 6) {
            unslice_group(out, in, 6);
        } else {
            unslice_group(out, in, 12);
        }
    }
}

void study_bitsliced_mul(uint64_t *restrict out, const uint64_t *a, const uint64_t *b,
                         size_t groups, unsigned m)
{
    for (size_t at = 0; m == 6 && at < 6 * groups; at += 6) {
        mul_group(out + at, a + at, b + at, STUDY_GF6);
    }
    for (size_t at = 0; m == 12 && at < 12 * groups; at += 12) {
        mul_group(out + at, a + at, b + at, STUDY_GF12);
    }
}
