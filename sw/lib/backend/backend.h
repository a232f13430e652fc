/* A back end is one table of kernels for each subject. Portable C defines what they do. */
#ifndef COSET_BACKEND_H
#define COSET_BACKEND_H

#include "backend/encode_kernels.h"
#include "backend/goppa_kernels.h"
#include "backend/keccak_kernels.h"
#include "backend/keygen_kernels.h"
#include "common/families.h"
#include "coset.h"

/* Each is defined in its subject's header, such as cfs_kernels.h. */
typedef struct coset_cfs_kernels coset_cfs_kernels;
typedef struct coset_stern_kernels coset_stern_kernels;
typedef struct coset_dags_kernels coset_dags_kernels;
typedef struct coset_rank_kernels coset_rank_kernels;

/* A table is NULL only in a build without the families that use it. */
struct coset_backend {
    const char *name;
    const coset_keccak_kernels *keccak;
    const coset_goppa_kernels *goppa;
    const coset_keygen_kernels *keygen;
    const coset_encode_kernels *encode;
    const coset_cfs_kernels *cfs;
    const coset_stern_kernels *stern;
    const coset_dags_kernels *dags;
    const coset_rank_kernels *rank;
    unsigned skips; /* the families that it runs no faster than the next back end */
};

/* The members that name one platform's tables for every subject but Keccak and Goppa codes. */
#define COSET_OTHER_KERNELS(platform)                    \
    .cfs = COSET_IF(CFS, &coset_##platform##_cfs),       \
    .stern = COSET_IF(STERN, &coset_##platform##_stern), \
    .dags = COSET_IF(DAGS, &coset_##platform##_dags),    \
    .rank = COSET_IF(DRANKULA, &coset_##platform##_rank)

#define COSET_DECLARE_OTHER_KERNELS(platform)                  \
    extern const coset_cfs_kernels coset_##platform##_cfs;     \
    extern const coset_stern_kernels coset_##platform##_stern; \
    extern const coset_dags_kernels coset_##platform##_dags;   \
    extern const coset_rank_kernels coset_##platform##_rank

COSET_DECLARE_OTHER_KERNELS(portable);

extern const coset_backend coset_portable_backend;

/* Each platform links one definition of coset_backend_at(). */

#endif
