/* Berlekamp-Massey without inversions, in 2t steps whatever the data.
 * Lane j holds the coefficient of x^(j+1), and the constant term stands apart, so that
 * t = 64 takes two slices and not three. */
#include "backend/portable/berlekamp_massey.h"

#include "common/bytes.h"
#include "common/ct.h"

size_t coset_berlekamp_massey_slices(size_t t)
{
    return 3 * words_for_bits(t);
}

static coset_gf dot_product(const coset_field *field, const coset_slice *a, const coset_slice *b,
                            size_t slices)
{
    coset_slice sum;
    coset_slice_mul(&sum, &a[0], &b[0], field);
    for (size_t i = 1; i < slices; i++) {
        coset_slice_mul_add(&sum, &a[i], &b[i], &sum, field);
    }
    return coset_slice_sum_lanes(&sum);
}

uint32_t coset_berlekamp_massey(const coset_field *field, coset_gf *polynomial,
                                const coset_gf *sequence, size_t t, coset_slice *scratch)
{
    const size_t slices = words_for_bits(t);
    coset_slice *current = scratch;
    coset_slice *previous = current + slices; /* times x for each step since it was current */
    coset_slice *window = previous + slices;  /* the sequence so far, latest first */
    coset_gf constant_term = 1;
    coset_gf previous_discrepancy = 1;
    uint32_t length = 0;

    zero_bytes(scratch, coset_berlekamp_massey_slices(t) * sizeof *scratch);
    coset_slices_shift_in(previous, 1, 1);
    for (uint32_t step = 0; step < 2 * t; step++) {
        const size_t used = min_size(slices, words_for_bits((size_t)step + 2));
        const coset_gf discrepancy = coset_gf_mul(field, constant_term, sequence[step]) ^
                                     dot_product(field, current, window, used);
        const uint32_t grows = ~ct_zero_mask(discrepancy) & ~ct_less_mask(step, 2 * length);

        coset_slice scale;
        coset_slice weight;
        coset_slice correction;
        coset_slice_broadcast(&scale, previous_discrepancy);
        coset_slice_broadcast(&weight, discrepancy);
        for (size_t i = 0; i < used; i++) {
            coset_slice_mul(&correction, &previous[i], &weight, field);
            coset_slice_select(&previous[i], grows, &current[i], &previous[i]);
            coset_slice_mul_add(&current[i], &current[i], &scale, &correction, field);
        }
        coset_slices_shift_in(previous, used, (coset_gf)(constant_term & grows));
        coset_slices_shift_in(window, used, sequence[step]);
        constant_term = coset_gf_mul(field, constant_term, previous_discrepancy);
        previous_discrepancy = (coset_gf)ct_select(grows, discrepancy, previous_discrepancy);
        length = ct_select(grows, step + 1 - length, length);
    }

    polynomial[t] = constant_term;
    for (size_t j = 0; j < t; j++) {
        polynomial[t - 1 - j] = coset_slices_get(current, j);
    }
    return length;
}
