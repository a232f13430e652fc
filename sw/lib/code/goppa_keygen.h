/* A binary Goppa key from a seed, as Classic McEliece makes it. */
#ifndef COSET_GOPPA_KEYGEN_H
#define COSET_GOPPA_KEYGEN_H

#include "backend/backend.h"
#include "code/goppa_sizes.h"
#include "common/seed.h"

/* A secret key is the seed that succeeded, the pivots, g, the control bits and the rejection
 * string s. */
#define COSET_GOPPA_POLYNOMIAL_AT (COSET_SEED_BYTES + COSET_PIVOT_BYTES)
#define COSET_GOPPA_CONTROL_AT(t) (COSET_GOPPA_POLYNOMIAL_AT + 2UL * (t))
#define COSET_GOPPA_REJECTION_AT(t, support_bits) \
    (COSET_GOPPA_CONTROL_AT(t) + COSET_CONTROL_BYTES(support_bits))

typedef struct {
    coset_goppa_code code;
    coset_extension extension;
    bool semi_systematic;
} coset_goppa_parameters;

uint32_t coset_goppa_keygen_bytes(const coset_backend *backend, const coset_goppa_code *code);

/* Starts from the seed at the front of `secret_key`. Leaves secrets in the workspace. */
int coset_goppa_keygen(const coset_context *context, const coset_goppa_parameters *parameters,
                       const coset_sink *public_key, uint8_t *secret_key);

#endif
