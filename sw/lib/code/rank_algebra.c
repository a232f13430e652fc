#include "code/rank_algebra.h"

static void copy_element(size_t limbs, coset_limb *out, const coset_limb *in)
{
    out[0] = in[0];
    out[1] = in[1];
    out[limbs - 1] = in[limbs - 1];
}

void coset_rank_scale(const coset_rank_field *field, coset_limb *elements, const coset_limb *factor,
                      size_t count)
{
    coset_limb plus_one[COSET_MOST_LIMBS];
    copy_element(field->limbs, plus_one, factor);
    plus_one[0] ^= 1;
    rank_add_multiple(field, elements, plus_one, elements, count);
}

/* Itoh and Tsujii: the inverse is the square of the power 2^(m-1) - 1. */
void coset_rank_invert(const coset_rank_field *field, coset_limb *element)
{
    const size_t wanted_ones = 32 * field->limbs - 1;
    coset_limb base[COSET_MOST_LIMBS];
    coset_limb before[COSET_MOST_LIMBS];
    copy_element(field->limbs, base, element);
    for (unsigned bit = field->limbs == 2 ? 5 : 6; bit-- > 0;) {
        copy_element(field->limbs, before, element);
        for (size_t ones = wanted_ones >> (bit + 1); ones > 0; ones--) {
            rank_square(field, element, 1);
        }
        coset_rank_scale(field, element, before, 1);
        if (wanted_ones >> bit & 1) {
            rank_square(field, element, 1);
            coset_rank_scale(field, element, base, 1);
        }
    }
    rank_square(field, element, 1);
}

static void move_element(size_t limbs, coset_limb *out, coset_limb *in)
{
    copy_element(limbs, out, in);
    in[0] = in[1] = in[limbs - 1] = 0;
}

uint32_t coset_rank_eliminate(const coset_rank_field *field, coset_limb *matrix, size_t size,
                              size_t pivot, size_t first_row, size_t first_column)
{
    const size_t limbs = field->limbs;
    const size_t width = size - first_column;
    const size_t pivot_at = (pivot - first_column) * limbs;
    coset_limb *const pivot_row = matrix + (pivot * size + first_column) * limbs;
    coset_limb factor[COSET_MOST_LIMBS];

    move_element(limbs, factor, pivot_row + pivot_at);
    const uint32_t is_zero = rank_zero_mask(limbs, factor);
    pivot_row[pivot_at] = 1;
    coset_rank_invert(field, factor);
    coset_rank_scale(field, pivot_row, factor, width);
    for (size_t i = first_row; i < size; i++) {
        coset_limb *const row = matrix + (i * size + first_column) * limbs;
        if (i != pivot) {
            move_element(limbs, factor, row + pivot_at);
            rank_add_multiple(field, row, factor, pivot_row, width);
        }
    }
    return is_zero;
}

/* Limb `limb` of a row whose first `columns` bits are set. */
static uint32_t first_columns(size_t columns, size_t limb)
{
    const size_t bits = columns - min_size(columns, 32 * limb);
    return bits >= 32 ? UINT32_MAX : (UINT32_C(1) << bits) - 1;
}

void coset_rank_cut_rows(size_t limbs, coset_limb *rows, size_t count, size_t columns)
{
    for (; count > 0; count--, rows += limbs) {
        for (size_t limb = 0; limb < limbs; limb++) {
            rows[limb] &= first_columns(columns, limb);
        }
    }
}

void coset_rank_set_identity_if(size_t limbs, coset_limb *rows, size_t count, uint32_t mask)
{
    for (size_t i = 0; i < count; i++, rows += limbs) {
        for (size_t limb = 0; limb < limbs; limb++) {
            rows[limb] &= ~(first_columns(count, limb) & mask);
        }
        rows[i / 32] |= UINT32_C(1) << i % 32 & mask;
    }
}

/* Each row's lowest bit is its pivot, and is kept as a mask so that it steers no address. */
uint32_t coset_rank_dependent_mask(size_t limbs, coset_limb *rows, size_t count)
{
    uint32_t dependent = 0;
    for (; count > 0; count--, rows += limbs) {
        uint32_t pivot[COSET_MOST_LIMBS];
        uint32_t zero_so_far = UINT32_MAX;
        for (size_t limb = 0; limb < limbs; limb++) {
            pivot[limb] = rows[limb] & (0 - rows[limb]) & zero_so_far;
            zero_so_far &= ct_zero_mask(rows[limb]);
        }
        dependent |= zero_so_far;
        for (size_t i = 1; i < count; i++) {
            coset_limb *const later = rows + i * limbs;
            uint32_t at_pivot = 0;
            for (size_t limb = 0; limb < limbs; limb++) {
                at_pivot |= later[limb] & pivot[limb];
            }
            rank_add_if(limbs, later, rows, ~ct_zero_mask(at_pivot));
        }
    }
    return dependent;
}
