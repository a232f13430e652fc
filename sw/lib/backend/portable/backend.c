#include "backend/backend.h"

const coset_backend coset_portable_backend = {
    .name = "portable",
    .keccak = &coset_portable_keccak,
    .goppa = COSET_IF(BINARY_GOPPA, &coset_portable_goppa),
    .keygen = COSET_IF(BINARY_GOPPA, &coset_portable_keygen),
    .encode = COSET_IF(BINARY_GOPPA, &coset_portable_encode),
    COSET_OTHER_KERNELS(portable),
};
