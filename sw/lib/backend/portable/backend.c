#include "backend/backend.h"

const coset_backend coset_portable_backend = {
    .name = "portable",
    .keccak = &coset_portable_keccak,
    .goppa = &coset_portable_goppa,
    .keygen = &coset_portable_keygen,
    .encode = &coset_portable_encode,
};
