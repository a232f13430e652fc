/* Finds roots by evaluating at every point with the additive FFT. */
#include "backend/portable/fft.h"
#include "code/goppa_sizes.h"
#include "common/wipe.h"

static size_t value_slices(const coset_goppa_code *code)
{
    return max_size(goppa_root_words(code), code->t + 1U);
}

static uint32_t plan_bytes(const coset_goppa_code *code)
{
    (void)code;
    return sizeof(coset_fft_plan);
}

static uint32_t scratch_bytes(const coset_goppa_code *code)
{
    return (uint32_t)(value_slices(code) * sizeof(coset_slice) + (code->t + 1U) * sizeof(coset_gf));
}

static void make_plan(const coset_goppa_code *code, void *plan)
{
    coset_fft_plan_init(plan, goppa_field(code), code->m, COSET_POINTS_PLAIN);
}

static int find(const coset_goppa_code *code, const void *plan, const uint16_t *polynomial,
                uint32_t *roots, void *scratch)
{
    coset_slice *values = scratch;
    coset_gf *coefficients = (coset_gf *)(values + value_slices(code));
    copy_bytes(coefficients, polynomial, (code->t + 1U) * sizeof *polynomial);
    coset_fft_evaluate(plan, values, coefficients, code->t + 1U);
    for (size_t i = 0; i < goppa_root_words(code); i++) {
        roots[i] = ~coset_slice_nonzero_lanes(&values[i]);
    }
    coset_wipe(scratch, scratch_bytes(code));
    coset_wipe_stack();
    return COSET_OK;
}

const coset_roots_kernels coset_portable_roots = {
    .plan_bytes = plan_bytes,
    .scratch_bytes = scratch_bytes,
    .make_plan = make_plan,
    .find = find,
};
