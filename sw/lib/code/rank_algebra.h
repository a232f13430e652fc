/* Constant-time linear algebra over GF(2^64) or GF(2^96), and over GF(2). A row of bits is held as
 * an element is. Counts are in elements. */
#ifndef COSET_RANK_ALGEBRA_H
#define COSET_RANK_ALGEBRA_H

#include "backend/rank_kernels.h"
#include "common/ct.h"

typedef struct {
    const coset_rank_kernels *kernels;
    size_t limbs;
} coset_rank_field;

static inline size_t rank_bytes(const coset_rank_field *field, size_t count)
{
    return count * field->limbs * sizeof(coset_limb);
}

static inline void rank_add_product(const coset_rank_field *field, coset_limb *out,
                                    const coset_limb *matrix, const coset_limb *vector, size_t rows,
                                    size_t columns)
{
    field->kernels->add_product(field->limbs, out, matrix, vector, rows, columns);
}

static inline void rank_add_multiple(const coset_rank_field *field, coset_limb *out,
                                     const coset_limb *factor, const coset_limb *in, size_t count)
{
    field->kernels->add_multiple(field->limbs, out, factor, in, count);
}

static inline void rank_square(const coset_rank_field *field, coset_limb *elements, size_t count)
{
    field->kernels->square(field->limbs, elements, count);
}

static inline uint32_t rank_zero_mask(size_t limbs, const coset_limb *element)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < limbs; i++) {
        bits |= element[i];
    }
    return ct_zero_mask(bits);
}

/* out += in, where `mask` is set. */
static inline void rank_add_if(size_t limbs, coset_limb *out, const coset_limb *in, uint32_t mask)
{
    out[0] ^= in[0] & mask;
    out[1] ^= in[1] & mask;
    if (limbs == 3) {
        out[2] ^= in[2] & mask;
    }
}

/* `position` is public. */
static inline uint32_t rank_bit_mask(const coset_limb *row, size_t position)
{
    return ct_bit_mask(row[position / 32], (unsigned)(position % 32));
}

/* ---- Over the large field ---- */

void coset_rank_scale(const coset_rank_field *field, coset_limb *elements, const coset_limb *factor,
                      size_t count);

/* Zero stays zero. */
void coset_rank_invert(const coset_rank_field *field, coset_limb *element);

/* A step of Gauss-Jordan elimination on the diagonal of a square matrix, which touches only the
 * rows from `first_row` and the columns from `first_column`. The cleared column is replaced by what
 * the step makes of the identity's, so a step on each pivot of a block inverts it in place.
 * Gives a mask that is set if the pivot is zero. */
uint32_t coset_rank_eliminate(const coset_rank_field *field, coset_limb *matrix, size_t size,
                              size_t pivot, size_t first_row, size_t first_column);

/* ---- Over GF(2) ---- */

/* Clears all but the first `columns` bits of each row. */
void coset_rank_cut_rows(size_t limbs, coset_limb *rows, size_t count, size_t columns);

/* Where `mask` is set, the first `count` columns become the identity. */
void coset_rank_set_identity_if(size_t limbs, coset_limb *rows, size_t count, uint32_t mask);

/* Gives a mask that is set if the rows are dependent, and destroys them. */
uint32_t coset_rank_dependent_mask(size_t limbs, coset_limb *rows, size_t count);

#endif
