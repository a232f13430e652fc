/* Berlekamp-Massey as Sarwate and Shanbhag reformulate it. The discrepancies of all later steps
 * are updated along with the recurrence, so a step has no dot product, only products by two
 * scalars. Before step r, lane i of one track holds the discrepancy at r + i, and lane 2t - r + j
 * of the other holds coefficient j. */
#include "backend/x86/berlekamp_massey.h"

typedef struct {
    coset_multiples discrepancy;
    coset_multiples previous_discrepancy;
    coset_vector grows;
} step_factors;

COSET_AVX2_BEGIN

static COSET_ALWAYS_INLINE coset_split load_at(uint8_t bytes[2][COSET_TRACK_LANES], size_t lane)
{
    return (coset_split){vector_load(bytes[0] + lane), vector_load(bytes[1] + lane)};
}

static COSET_ALWAYS_INLINE void store_at(uint8_t bytes[2][COSET_TRACK_LANES], size_t lane,
                                         coset_split elements)
{
    vector_store(bytes[0] + lane, elements.low);
    vector_store(bytes[1] + lane, elements.high);
}

static COSET_ALWAYS_INLINE coset_gf current_at(const coset_track *track, size_t lane)
{
    return (coset_gf)(track->current[0][lane] | track->current[1][lane] << 8);
}

/* Updates at least the lanes from `first` up to `end`. */
static COSET_ALWAYS_INLINE void advance(coset_track *track, size_t first, size_t end,
                                        const step_factors *factors, coset_field field)
{
    for (size_t lane = first - first % COSET_SPLIT_LANES; lane < end; lane += COSET_SPLIT_LANES) {
        const coset_split current = load_at(track->current, lane + 1);
        const coset_split previous = load_at(track->previous, lane);
        coset_split sum = {vector_zero(), vector_zero()};
        sum = split_mul_add(&factors->previous_discrepancy, current, sum, field);
        sum = split_mul_add(&factors->discrepancy, previous, sum, field);
        store_at(track->current, lane, sum);
        store_at(track->previous, lane, split_select(factors->grows, current, previous));
    }
}

/* Gives the length of the recurrence. */
static COSET_ALWAYS_INLINE uint32_t run_steps(coset_recurrence_scratch *work, size_t t,
                                              coset_field field)
{
    step_factors factors;
    uint32_t length = 0;
    multiples_init(&factors.previous_discrepancy, 1, field);
    for (uint32_t step = 0; step < 2 * t; step++) {
        const size_t steps_left = 2 * t - 1 - step;
        const coset_gf discrepancy = current_at(&work->discrepancies, 0);
        const uint32_t grows = ~ct_zero_mask(discrepancy) & ~ct_less_mask(step, 2 * length);
        factors.grows = vector_of_words(grows);
        multiples_init(&factors.discrepancy, discrepancy, field);

        advance(&work->discrepancies, 0, steps_left, &factors, field);
        advance(&work->coefficients, steps_left, min_size(2 * t, steps_left + t) + 1, &factors,
                field);
        COSET_UNROLL
        for (unsigned k = 0; k < nibbles_in(field); k++) {
            coset_split *kept = &factors.previous_discrepancy.nibble[k];
            *kept = split_select(factors.grows, factors.discrepancy.nibble[k], *kept);
        }
        length = ct_select(grows, step + 1 - length, length);
    }
    return length;
}

uint32_t coset_avx2_berlekamp_massey(unsigned m, coset_gf *polynomial, const coset_gf *sequence,
                                     size_t t, coset_recurrence_scratch *scratch)
{
    coset_avx2_wipe(scratch, sizeof *scratch);
    for (size_t lane = 0; lane < 2 * t; lane += COSET_SPLIT_LANES) {
        const coset_split elements = split_load(sequence + lane);
        store_at(scratch->discrepancies.current, lane, elements);
        store_at(scratch->discrepancies.previous, lane, elements);
    }
    scratch->coefficients.current[0][2 * t] = 1;
    scratch->coefficients.previous[0][2 * t] = 1;

    const uint32_t length =
        m == 12 ? run_steps(scratch, t, COSET_GF12) : run_steps(scratch, t, COSET_GF13);
    for (size_t j = 0; j <= t; j++) {
        polynomial[t - j] = current_at(&scratch->coefficients, j);
    }
    return length;
}

COSET_AVX2_END
