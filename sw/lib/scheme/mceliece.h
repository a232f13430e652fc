/* Classic McEliece, round 4. */
#ifndef COSET_MCELIECE_H
#define COSET_MCELIECE_H

#include "code/goppa_keygen.h"
#include "scheme/scheme.h"

#define COSET_MCELIECE_SECRET_BYTES 32

/* Its parameters are a coset_goppa_parameters whose n is a multiple of 8. */
extern const coset_family coset_mceliece;

/* The same scheme, for the sets of goppa_kem.h. */
extern const coset_family coset_goppa_niederreiter;

/* SHAKE256(prefix | vector | ciphertext), where the prefix is the low byte of a word. */
static COSET_ALWAYS_INLINE void mceliece_derive_secret(
    const coset_backend *backend, const coset_scheme *scheme, const uint32_t *prefix,
    const uint32_t *vector, const uint8_t *ciphertext, uint8_t *shared_secret)
{
    const coset_goppa_parameters *parameters = scheme->parameters;
    const coset_span parts[] = {
        {(const uint8_t *)prefix, 1},
        {(const uint8_t *)vector, parameters->code.n / 8U},
        {ciphertext, (size_t)scheme->info.ciphertext_bytes},
    };
    backend->keccak->shake256(shared_secret, COSET_MCELIECE_SECRET_BYTES, parts,
                              sizeof parts / sizeof *parts);
}

#endif
