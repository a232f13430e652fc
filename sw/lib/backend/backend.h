/* A back end is one table of kernels for each subject. Portable C defines what they do. */
#ifndef COSET_BACKEND_H
#define COSET_BACKEND_H

#include "backend/encode_kernels.h"
#include "backend/goppa_kernels.h"
#include "backend/keccak_kernels.h"
#include "backend/keygen_kernels.h"
#include "coset.h"

struct coset_backend {
    const char *name;
    const coset_keccak_kernels *keccak;
    const coset_goppa_kernels *goppa;
    const coset_keygen_kernels *keygen;
    const coset_encode_kernels *encode;
};

extern const coset_backend coset_portable_backend;

/* Each platform links one definition of coset_backend_at(). */

#endif
