/* Sizes that follow from a Goppa code's parameters.
 * The library takes 6 <= support_bits <= m <= 13, t <= 128 and 32 <= m t <= n - 32. */
#ifndef COSET_GOPPA_SIZES_H
#define COSET_GOPPA_SIZES_H

#include "backend/goppa_kernels.h"
#include "common/bytes.h"
#include "field/gf.h"

#define COSET_GOPPA_MAX_T 128

/* A macro, so that the table of schemes can use it. */
#define COSET_CONTROL_BYTES(support_bits) ((2UL * (support_bits) - 1) << ((support_bits) - 4))

static inline coset_field goppa_field(const coset_goppa_code *code)
{
    return (coset_field){.modulus = code->modulus, .m = code->m};
}

/* The number of points that pi permutes. */
static inline size_t goppa_points(const coset_goppa_code *code)
{
    return (size_t)1 << code->support_bits;
}

/* The rows of the parity-check matrix (I | T), and so the bits of a syndrome. */
static inline size_t goppa_rows(const coset_goppa_code *code)
{
    return (size_t)code->m * code->t;
}

/* The columns of T. */
static inline size_t goppa_dimension(const coset_goppa_code *code)
{
    return code->n - goppa_rows(code);
}

#endif
