/* GF(2^m), 32 elements at a time: bit j of plane i is bit i of the element in lane j.
 * Planes from m on are zero. Elements may be secret; lane numbers are public.
 * Outputs may be inputs, except where it says otherwise. */
#ifndef COSET_SLICE_H
#define COSET_SLICE_H

#include <stddef.h>

#include "field/gf.h"

#define COSET_LANE_BITS 5
#define COSET_LANES 32

typedef struct {
    uint32_t plane[COSET_GF_MAX_BITS];
} coset_slice;

extern const coset_slice coset_slice_zero;

/* out = a * b + addend */
void coset_slice_mul_add(coset_slice *out, const coset_slice *a, const coset_slice *b,
                         const coset_slice *addend, const coset_field *field);

static inline void coset_slice_mul(coset_slice *out, const coset_slice *a, const coset_slice *b,
                                   const coset_field *field)
{
    coset_slice_mul_add(out, a, b, &coset_slice_zero, field);
}

void coset_slice_add(coset_slice *out, const coset_slice *a, const coset_slice *b);

/* Inverts `count` >= 1 slices for the price of one, and maps 0 to 0.
 * `out` and `in` must not overlap. */
void coset_slice_invert(coset_slice *out, const coset_slice *in, size_t count,
                        const coset_field *field);

/* Adds `value` to the lanes whose bit is set in `lanes`. */
void coset_slice_add_scalar(coset_slice *out, const coset_slice *in, coset_gf value,
                            uint32_t lanes);

static inline void coset_slice_broadcast(coset_slice *out, coset_gf value)
{
    coset_slice_add_scalar(out, &coset_slice_zero, value, UINT32_MAX);
}

/* Takes the lanes set in `lanes` from `if_set` and the rest from `if_clear`. */
void coset_slice_select(coset_slice *out, uint32_t lanes, const coset_slice *if_set,
                        const coset_slice *if_clear);

uint32_t coset_slice_nonzero_lanes(const coset_slice *slice);
coset_gf coset_slice_sum_lanes(const coset_slice *slice);

/* These see consecutive slices as one vector. */
coset_gf coset_slices_get(const coset_slice *slices, size_t lane);

/* Moves every element up by one lane, and puts `first` in lane 0. */
void coset_slices_shift_in(coset_slice *slices, size_t count, coset_gf first);

#endif
