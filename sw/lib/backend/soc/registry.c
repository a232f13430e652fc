/* The list of back ends on a SoC. Link it in place of portable/registry.c. */
#include "backend/soc/drivers.h"

static const coset_backend soc_backend = {
    .name = "soc",
#ifdef COSET_KECCAK_BASE
    .keccak = &coset_soc_keccak,
#else
    .keccak = &coset_portable_keccak,
#endif
#ifdef COSET_GOPPA_BASE
    .goppa = &coset_soc_goppa,
#else
    .goppa = &coset_portable_goppa,
#endif
    .keygen = &coset_portable_keygen,
    .encode = &coset_portable_encode,
};

const coset_backend *coset_backend_at(size_t index)
{
    if (index == 0) {
        return &soc_backend;
    }
    return index == 1 ? &coset_portable_backend : NULL;
}
