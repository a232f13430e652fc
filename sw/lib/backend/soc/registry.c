/* The list of back ends on a SoC. Link it in place of portable/registry.c. */
#include "backend/soc/drivers.h"

#ifdef COSET_KECCAK_BASE
#define KECCAK (&coset_soc_keccak)
#else
#define KECCAK (&coset_portable_keccak)
#endif

#ifdef COSET_GOPPA_BASE
#define GOPPA_KERNELS (&coset_soc_goppa)
#define GOPPA_SKIPS 0
#else
#define GOPPA_KERNELS (&coset_portable_goppa)
#define GOPPA_SKIPS COSET_FAMILY_BINARY_GOPPA
#endif

#if COSET_SMALL_INSTRUCTIONS
#define SMALL_SKIPS 0
#elif defined(COSET_CFS_BASE)
#define SMALL_SKIPS COSET_FAMILY_DAGS
#else
#define SMALL_SKIPS (COSET_FAMILY_DAGS | COSET_FAMILY_CFS)
#endif

#if COSET_WIDE_INSTRUCTIONS
#define WIDE_SKIPS 0
#else
#define WIDE_SKIPS (COSET_FAMILY_STERN | COSET_FAMILY_DRANKULA)
#endif

#define SHARED_KERNELS                                                          \
    .keccak = KECCAK, .keygen = COSET_IF(BINARY_GOPPA, &coset_portable_keygen), \
    .encode = COSET_IF(BINARY_GOPPA, &coset_portable_encode)

/* A scheme runs on the first of these that serves it. */
static const coset_backend *const backends[] = {
#if defined(COSET_GOPPA_BASE) || defined(COSET_CFS_BASE) || COSET_SMALL_INSTRUCTIONS
    &(const coset_backend){
        .name = "soc",
        SHARED_KERNELS,
        .goppa = COSET_IF(BINARY_GOPPA, GOPPA_KERNELS),
        COSET_OTHER_KERNELS(soc),
        .skips = GOPPA_SKIPS | SMALL_SKIPS | WIDE_SKIPS,
    },
#endif
#ifdef COSET_KECCAK_BASE
    &(const coset_backend){
        .name = "soc-keccak",
        SHARED_KERNELS,
        .goppa = COSET_IF(BINARY_GOPPA, &coset_portable_goppa),
        COSET_OTHER_KERNELS(portable),
    },
#endif
    &coset_portable_backend,
};

const coset_backend *coset_backend_at(size_t index)
{
    return index < sizeof backends / sizeof *backends ? backends[index] : NULL;
}
