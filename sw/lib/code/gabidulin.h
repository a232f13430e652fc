/* Constant-time decoding of Gabidulin codes, in the transform domain.
 *
 * With points h that are independent over GF(2), the spectrum of a word y is Y_i = sum of
 * y_j h_j^(2^i), for i < n. A codeword's is zero in its first n - k places. */
#ifndef COSET_GABIDULIN_H
#define COSET_GABIDULIN_H

#include "code/rank_algebra.h"

size_t coset_gabidulin_scratch_elements(size_t n, size_t k);

/* If the word is within rank (n - k) / 2 of a codeword, the last k places of its spectrum become
 * that codeword's. Otherwise they mean nothing. */
void coset_gabidulin_correct(const coset_rank_field *field, size_t n, size_t k,
                             coset_limb *spectrum, coset_limb *scratch,
                             const coset_observer *observer);

#endif
