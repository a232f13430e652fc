/* One state gains nothing from vectors, but BMI's rotation and and-not spare many moves. */
#include "backend/x86/avx2.h"
#include "backend/x86/kernels.h"
#include "common/shake.h"
#include "common/wipe.h"

COSET_AVX2_BEGIN
#include "backend/portable/keccak_body.h"
COSET_AVX2_END

static void shake256(uint8_t *out, size_t out_length, const coset_span *parts, size_t count)
{
    shake256_with(&coset_avx2_keccak, out, out_length, parts, count);
    coset_avx2_wipe_stack();
}

const coset_keccak_kernels coset_avx2_keccak = {.permute = permute, .shake256 = shake256};
