/* Keccak kernels. All data may be secret; lengths and addresses are public. */
#ifndef COSET_KECCAK_KERNELS_H
#define COSET_KECCAK_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#define COSET_SHAKE256_RATE 136

typedef struct {
    const uint8_t *data; /* any alignment; fastest on a word boundary */
    size_t length;
} coset_span;

typedef struct {
    /* Keccak-f[1600] on lanes in the order of FIPS 202. */
    void (*permute)(uint64_t state[25]);

    /* SHAKE256 of the parts joined. In one call, so that the state can stay in hardware. */
    void (*shake256)(uint8_t *out, size_t out_length, const coset_span *parts, size_t count);

    /* May be NULL. Goes on with a SHAKE256 whose block has `offset` bytes, and gives the new
     * offset. For long pieces, during which the state can stay in hardware. */
    size_t (*absorb_long)(uint64_t state[25], size_t offset, const uint8_t *data, size_t length);
} coset_keccak_kernels;

extern const coset_keccak_kernels coset_portable_keccak;

#endif
