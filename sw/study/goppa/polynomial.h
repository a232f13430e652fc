/* Polynomials on log tables, lowest coefficient first. Variable time. */
#ifndef STUDY_POLYNOMIAL_H
#define STUDY_POLYNOMIAL_H

#include "common/bytes.h"
#include "log_forms.h"

/* The zero polynomial has degree -1. Entries above the degree mean nothing. */
typedef struct {
    coset_gf *at;
    int degree;
} study_polynomial;

static inline void copy_elements(coset_gf *out, const coset_gf *in, int count)
{
    copy_bytes(out, in, (size_t)count * sizeof *out);
}

static inline void zero_elements(coset_gf *out, int count)
{
    zero_bytes(out, (size_t)count * sizeof *out);
}

static inline void swap_polynomials(study_polynomial *a, study_polynomial *b)
{
    const study_polynomial first = *a;
    *a = *b;
    *b = first;
}

/* The polynomial of `count` coefficients, of which the last may be zero. */
study_polynomial study_trimmed(coset_gf *at, int count);

study_polynomial study_copy(coset_gf *out, study_polynomial p);

void study_add_scaled(const study_field *field, coset_gf *target, const coset_gf *source, int count,
                      unsigned log_factor);

void study_add_product(const study_field *field, coset_gf *target, study_polynomial a,
                       study_polynomial b);

/* `p` is not zero. */
coset_gf study_evaluate(const study_field *field, study_polynomial p, coset_gf x);

/* Divides by Y - x, and gives the remainder p(x). `quotient` may be p's own coefficients. */
coset_gf study_divide_linear(const study_field *field, coset_gf *quotient, study_polynomial p,
                             coset_gf x);

static inline void study_divide_by_root(const study_field *field, study_polynomial *p,
                                        coset_gf root)
{
    study_divide_linear(field, p->at, *p, root);
    p->degree--;
}

/* Leaves the remainder in `p`, and gives the quotient, which lies above it in p's memory.
 * `divisor` is not zero. */
study_polynomial study_divide(const study_field *field, study_polynomial *p,
                              study_polynomial divisor);

#endif
