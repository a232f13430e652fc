/* Classic McEliece, round 4. */
#ifndef COSET_MCELIECE_H
#define COSET_MCELIECE_H

#include "code/goppa_keygen.h"
#include "scheme/scheme.h"

#define COSET_MCELIECE_SECRET_BYTES 32

/* Its parameters are a coset_goppa_parameters whose n is a multiple of 8. */
extern const coset_family coset_mceliece;

#endif
