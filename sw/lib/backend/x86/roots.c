/* The root finder of portable/roots.c, 256 points at a time. */
#include "backend/x86/fft.h"
#include "backend/x86/kernels.h"
#include "code/goppa_sizes.h"

typedef struct {
    coset_gf polynomial[COSET_WIDE_LANES];
    coset_wide packed;
    coset_wide values[];
} scratch_layout;

static bool suits_fft(const coset_goppa_code *code)
{
    return has_avx2_field(code) && code->t < goppa_root_words(code);
}

static size_t point_vectors(const coset_goppa_code *code)
{
    return (size_t)1 << (code->m - COSET_VECTOR_BITS);
}

static uint32_t plan_bytes(const coset_goppa_code *code)
{
    return suits_fft(code) ? sizeof(coset_wide_fft_plan) : coset_portable_roots.plan_bytes(code);
}

static uint32_t scratch_bytes(const coset_goppa_code *code)
{
    if (!suits_fft(code)) {
        return coset_portable_roots.scratch_bytes(code);
    }
    return (uint32_t)(sizeof(scratch_layout) + point_vectors(code) * sizeof(coset_wide));
}

static void make_plan(const coset_goppa_code *code, void *plan)
{
    if (suits_fft(code)) {
        coset_wide_fft_plan_init(plan, goppa_field(code), COSET_POINTS_PLAIN);
    } else {
        coset_portable_roots.make_plan(code, plan);
    }
}

COSET_AVX2_BEGIN

static COSET_NOINLINE void mark_roots(const coset_goppa_code *code, const coset_wide_fft_plan *plan,
                                      const uint16_t *polynomial, coset_vector *roots,
                                      scratch_layout *work)
{
    const size_t count = code->t + 1U;
    coset_avx2_wipe(work->polynomial, sizeof work->polynomial);
    copy_bytes(work->polynomial, polynomial, count * sizeof *polynomial);
    coset_wide_pack(&work->packed, work->polynomial);
    coset_wide_fft_evaluate(plan, work->values, &work->packed, count);
    for (size_t i = 0; i < point_vectors(code); i++) {
        roots[i] = ~wide_nonzero_lanes(&work->values[i], code->m);
    }
    coset_wide_fft_restore(roots, point_vectors(code));
}

COSET_AVX2_END

static int find(const coset_goppa_code *code, const void *plan, const uint16_t *polynomial,
                uint32_t *roots, void *scratch)
{
    if (!suits_fft(code)) {
        return coset_portable_roots.find(code, plan, polynomial, roots, scratch);
    }
    mark_roots(code, plan, polynomial, (coset_vector *)roots, scratch);
    coset_avx2_wipe(scratch, scratch_bytes(code));
    coset_avx2_wipe_stack();
    return COSET_OK;
}

const coset_roots_kernels coset_avx2_roots = {
    .plan_bytes = plan_bytes,
    .scratch_bytes = scratch_bytes,
    .make_plan = make_plan,
    .find = find,
};
