#include "backend/portable/keccak_body.h"
#include "common/wipe.h"

static void shake256(uint8_t *out, size_t out_length, const coset_span *parts, size_t count)
{
    shake256_with(&coset_portable_keccak, out, out_length, parts, count);
    coset_wipe_stack();
}

const coset_keccak_kernels coset_portable_keccak = {.permute = permute, .shake256 = shake256};
