/* These kernels go deeper into the stack than the library wipes after a call. */
#include "backend/x86/keygen.h"

#include "backend/x86/avx2.h"
#include "backend/x86/kernels.h"

static uint32_t scratch_bytes(const coset_goppa_code *code)
{
    const uint32_t field_bytes = has_avx2_field(code)
                                     ? max_u32(coset_avx2_minimal_polynomial_scratch_bytes(code),
                                               coset_avx2_public_key_scratch_bytes(code))
                                     : coset_portable_keygen.scratch_bytes(code);
    return max_u32(field_bytes, max_u32(coset_avx2_sorting_permutation_scratch_bytes(code),
                                        coset_avx2_control_bits_scratch_bytes(code)));
}

static COSET_ALWAYS_INLINE int with_stack_wiped(int status)
{
    coset_avx2_wipe_stack();
    return status;
}

static int minimal_polynomial(const coset_keygen_job *job, const coset_extension *extension,
                              const uint8_t *element, uint8_t *goppa)
{
    if (!has_avx2_field(job->code)) {
        return coset_portable_keygen.minimal_polynomial(job, extension, element, goppa);
    }
    return with_stack_wiped(coset_avx2_minimal_polynomial(job, extension, element, goppa));
}

static int sorting_permutation(const coset_keygen_job *job, uint32_t *words, uint16_t *pi)
{
    return with_stack_wiped(coset_avx2_sorting_permutation(job, words, pi));
}

static int public_key(const coset_keygen_job *job, bool semi_systematic, const uint8_t *goppa,
                      uint16_t *pi, uint8_t pivots[COSET_PIVOT_BYTES], const coset_sink *sink)
{
    if (!has_avx2_field(job->code)) {
        return coset_portable_keygen.public_key(job, semi_systematic, goppa, pi, pivots, sink);
    }
    return with_stack_wiped(coset_avx2_public_key(job, semi_systematic, goppa, pi, pivots, sink));
}

static int control_bits(const coset_keygen_job *job, uint16_t *pi, uint8_t *control)
{
    return with_stack_wiped(coset_avx2_control_bits(job, pi, control));
}

const coset_keygen_kernels coset_avx2_keygen = {
    .scratch_bytes = scratch_bytes,
    .minimal_polynomial = minimal_polynomial,
    .sorting_permutation = sorting_permutation,
    .public_key = public_key,
    .control_bits = control_bits,
};
