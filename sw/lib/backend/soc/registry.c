/* The list of back ends on a SoC. Link it in place of portable/registry.c. */
#include "backend/soc/drivers.h"

#ifdef COSET_KECCAK_BASE
#define KECCAK (&coset_soc_keccak)
#else
#define KECCAK (&coset_portable_keccak)
#endif

#define SOFTWARE_KERNELS .keygen = &coset_portable_keygen, .encode = &coset_portable_encode

/* A scheme runs on the first of these that serves it. */
static const coset_backend *const backends[] = {
#ifdef COSET_GOPPA_BASE
    &(const coset_backend){"soc", KECCAK, &coset_soc_goppa, SOFTWARE_KERNELS},
#endif
#ifdef COSET_KECCAK_BASE
    &(const coset_backend){"soc-keccak", KECCAK, &coset_portable_goppa, SOFTWARE_KERNELS},
#endif
    &coset_portable_backend,
};

const coset_backend *coset_backend_at(size_t index)
{
    return index < sizeof backends / sizeof *backends ? backends[index] : NULL;
}
