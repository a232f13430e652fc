/* The paper's divide-and-conquer algorithms, with their misprints mended. They recurse as it does,
 * seven levels deep at most. */
#include "linearized.h"

/* NOLINTBEGIN(misc-no-recursion) */

void study_subspace_polynomial(const study_linearized_ring *ring, study_linearized *out,
                               const coset_limb *points, size_t count)
{
    const size_t limbs = ring->field.limbs;
    if (count == 1) {
        const coset_limb one[COSET_MOST_LIMBS] = {1};
        study_linearized_monomial(ring, out, points);
        copy_bytes(out->coefficients + out->terms * limbs, one, limbs * sizeof *one);
        out->terms++; /* x^2 + u x, or x if u is zero */
        return;
    }
    const size_t half = count / 2;
    study_linearized inner;
    study_linearized outer;
    study_elements images;
    study_subspace_polynomial(ring, &inner, points, half);
    study_evaluate_at_points(ring, images, &inner, points + half * limbs, count - half);
    study_subspace_polynomial(ring, &outer, images, count - half);
    study_linearized_product(ring, out, &outer, &inner);
}

static void evaluate(const coset_rank_field *field, coset_limb *value, const study_linearized *a,
                     const coset_limb *point)
{
    coset_limb power[COSET_MOST_LIMBS];
    copy_bytes(power, point, rank_bytes(field, 1));
    for (size_t i = 0; i < a->terms; i++) {
        if (i > 0) {
            rank_square(field, power, 1);
        }
        rank_add_multiple(field, value, power, a->coefficients + i * field->limbs, 1);
    }
}

static void evaluate_remainder(const study_linearized_ring *ring, coset_limb *values,
                               const study_linearized *a, const coset_limb *points, size_t count)
{
    study_linearized vanishing;
    study_linearized quotient;
    study_linearized remainder;
    study_subspace_polynomial(ring, &vanishing, points, count);
    study_linearized_copy(ring, &remainder, a);
    study_right_divide(ring, &quotient, &remainder, &vanishing);
    study_evaluate_at_points(ring, values, &remainder, points, count);
}

void study_evaluate_at_points(const study_linearized_ring *ring, coset_limb *values,
                              const study_linearized *a, const coset_limb *points, size_t count)
{
    if (a->terms == 0 || count == 1) {
        zero_bytes(values, rank_bytes(&ring->field, count));
        evaluate(&ring->field, values, a, points);
        return;
    }
    const size_t half = count / 2;
    const size_t middle = half * ring->field.limbs;
    evaluate_remainder(ring, values, a, points, half);
    evaluate_remainder(ring, values + middle, a, points + middle, count - half);
}

/* A polynomial that has these values, and is zero on the other points. */
static void interpolate_part(const study_linearized_ring *ring, study_linearized *out,
                             const coset_limb *points, const coset_limb *values, size_t count,
                             const coset_limb *others, size_t other_count)
{
    study_linearized vanishing;
    study_linearized outer;
    study_elements images;
    study_subspace_polynomial(ring, &vanishing, others, other_count);
    study_evaluate_at_points(ring, images, &vanishing, points, count);
    study_interpolate(ring, &outer, images, values, count);
    study_linearized_product(ring, out, &outer, &vanishing);
}

void study_interpolate(const study_linearized_ring *ring, study_linearized *out,
                       const coset_limb *points, const coset_limb *values, size_t count)
{
    const size_t limbs = ring->field.limbs;
    if (count == 1) {
        coset_limb slope[COSET_MOST_LIMBS];
        copy_bytes(slope, points, limbs * sizeof *slope);
        study_wide_invert(limbs, slope);
        coset_rank_scale(&ring->field, slope, values, 1);
        study_linearized_monomial(ring, out, slope);
        return;
    }
    const size_t half = count / 2;
    const size_t middle = half * limbs;
    study_linearized second;
    interpolate_part(ring, out, points, values, half, points + middle, count - half);
    interpolate_part(ring, &second, points + middle, values + middle, count - half, points, half);
    study_linearized_add(ring, out, &second);
}

/* NOLINTEND(misc-no-recursion) */
