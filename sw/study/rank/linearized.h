/* Linearized polynomials as in "DRANKULA" by Al Abdouli et al., whose numbers the algorithms keep.
 * Nothing here is constant time. The field is the library's, so both decoders have equal products.
 * An output is never also an input. */
#ifndef STUDY_LINEARIZED_H
#define STUDY_LINEARIZED_H

#include "code/rank_algebra.h"

enum {
    STUDY_MOST_POINTS = 96,
    STUDY_MOST_TERMS = STUDY_MOST_POINTS + 2
};

typedef coset_limb study_elements[STUDY_MOST_TERMS * COSET_MOST_LIMBS];

typedef struct {
    size_t terms;                /* the degree plus one, so 0 for the zero polynomial */
    study_elements coefficients; /* of x^(2^i), at i; undefined from `terms` on */
} study_linearized;

typedef struct {
    coset_rank_field field;
    /* 0, or n + 2 for Algorithm 12: every sum and product then runs over this many terms. */
    size_t padded_terms;
} study_linearized_ring;

/* Takes the first `terms` coefficients, less the leading zeros. */
void study_linearized_trim(const study_linearized_ring *ring, study_linearized *a, size_t terms);

/* c x. */
void study_linearized_monomial(const study_linearized_ring *ring, study_linearized *out,
                               const coset_limb *c);

/* By Euclid's algorithm, as in the paper. The element is not zero. */
void study_wide_invert(size_t limbs, coset_limb *element);

/* sum += a. */
void study_linearized_add(const study_linearized_ring *ring, study_linearized *sum,
                          const study_linearized *a);

/* Algorithms 4 and 12: a(b(x)). */
void study_linearized_product(const study_linearized_ring *ring, study_linearized *out,
                              const study_linearized *a, const study_linearized *b);

/* Algorithms 5 and 6: a = b(q) + r, and a = q(b) + r. `a` becomes r, and `b` is not zero. */
void study_left_divide(const study_linearized_ring *ring, study_linearized *q, study_linearized *a,
                       const study_linearized *b);
void study_right_divide(const study_linearized_ring *ring, study_linearized *q, study_linearized *a,
                        const study_linearized *b);

/* Algorithm 7: the first remainder r = u(a) + v(b) whose degree is below `stop`. */
void study_right_euclid(const study_linearized_ring *ring, study_linearized *r, study_linearized *v,
                        const study_linearized *a, const study_linearized *b, size_t stop);

/* ---- subspace.c. `count` is not zero. ---- */

/* Algorithm 8: the least monic polynomial that vanishes on the points. */
void study_subspace_polynomial(const study_linearized_ring *ring, study_linearized *out,
                               const coset_limb *points, size_t count);

/* Algorithm 9. */
void study_evaluate_at_points(const study_linearized_ring *ring, coset_limb *values,
                              const study_linearized *a, const coset_limb *points, size_t count);

/* Algorithm 10, for independent points. */
void study_interpolate(const study_linearized_ring *ring, study_linearized *out,
                       const coset_limb *points, const coset_limb *values, size_t count);

static inline void study_linearized_copy(const study_linearized_ring *ring, study_linearized *out,
                                         const study_linearized *a)
{
    out->terms = a->terms;
    copy_bytes(out->coefficients, a->coefficients, rank_bytes(&ring->field, a->terms));
}

#endif
