/* The kernels of the avx2 back end. All but Keccak take only the codes that
 * coset_avx2_goppa.serves() accepts. */
#ifndef COSET_X86_KERNELS_H
#define COSET_X86_KERNELS_H

#include "backend/backend.h"

extern const coset_keccak_kernels coset_avx2_keccak;
extern const coset_goppa_kernels coset_avx2_goppa;
extern const coset_keygen_kernels coset_avx2_keygen;
extern const coset_encode_kernels coset_avx2_encode;

#endif
