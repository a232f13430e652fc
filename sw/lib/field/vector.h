/* Element-wise products of long vectors, bitsliced in blocks of 256 elements.
 * A sliced block of GF(2^m) is m planes. Sums of sliced vectors are XORs of their planes.
 * Every back end gives the same bytes. Elements may be secret; the number of blocks is public.
 * The kernels leave partial products on the stack, which a caller with secrets must wipe. */
#ifndef COSET_VECTOR_H
#define COSET_VECTOR_H

#include <stddef.h>

#include "field/gf.h"

#define COSET_VECTOR_LANES 256

/* Bits from m on must be zero. */
typedef struct {
    _Alignas(uint32_t) coset_gf element[COSET_VECTOR_LANES];
} coset_vector_block;

/* Bit r of lanes[c] belongs to element 16 * r + c. AVX2 is fastest on planes aligned to 32 bytes.
 */
typedef struct {
    _Alignas(uint32_t) uint16_t lanes[COSET_VECTOR_LANES / 16];
} coset_vector_plane;

typedef struct {
    uint16_t modulus;
    void (*slice)(coset_vector_plane *out, const coset_vector_block *in, size_t blocks);
    void (*unslice)(coset_vector_block *out, const coset_vector_plane *in, size_t blocks);
    /* `out` may be `a` or `b`. */
    void (*mul)(coset_vector_plane *out, const coset_vector_plane *a, const coset_vector_plane *b,
                size_t blocks);
} coset_vector_kernels;

/* For the moduli of DAGS: 0x25, 0x43, 0x46F and 0x1941. Any other gives NULL. */
const coset_vector_kernels *coset_portable_vector_kernels(uint16_t modulus);

#endif
