#ifndef COSET_BERLEKAMP_MASSEY_H
#define COSET_BERLEKAMP_MASSEY_H

#include "field/slice.h"

/* The slices of scratch that it needs. */
size_t coset_berlekamp_massey_slices(size_t t);

/* Finds the shortest recurrence C of 2t elements, and writes the t + 1 coefficients of a
 * non-zero multiple of x^t C(1/x). Returns its length. A recurrence longer than t gives an
 * arbitrary polynomial, and some length above t. All but t may be secret. */
uint32_t coset_berlekamp_massey(const coset_field *field, coset_gf *polynomial,
                                const coset_gf *sequence, size_t t, coset_slice *scratch);

#endif
