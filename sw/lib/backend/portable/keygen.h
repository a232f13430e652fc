/* The parts of coset_portable_keygen. keygen_kernels.h says what they do. */
#ifndef COSET_PORTABLE_KEYGEN_H
#define COSET_PORTABLE_KEYGEN_H

#include "backend/keygen_kernels.h"
#include "common/bytes.h"
#include "field/gf.h"

/* Divides a polynomial of degree t by its leading coefficient, and stores the others. */
static inline void store_monic(const coset_field *field, uint8_t *goppa, const coset_gf *multiple,
                               size_t t)
{
    const coset_gf scale = coset_gf_inverse(field, multiple[t]);
    for (size_t i = 0; i < t; i++) {
        store_le16(goppa + 2 * i, coset_gf_mul(field, multiple[i], scale));
    }
}

uint32_t coset_minimal_polynomial_scratch_bytes(const coset_goppa_code *code);
int coset_minimal_polynomial(const coset_keygen_job *job, const coset_extension *extension,
                             const uint8_t *element, uint8_t *goppa);

uint32_t coset_public_key_scratch_bytes(const coset_goppa_code *code);
int coset_portable_public_key(const coset_keygen_job *job, bool semi_systematic,
                              const uint8_t *goppa, uint16_t *pi, uint8_t pivots[COSET_PIVOT_BYTES],
                              const coset_sink *sink);

uint32_t coset_control_bits_scratch_bytes(const coset_goppa_code *code);
int coset_control_bits(const coset_keygen_job *job, uint16_t *pi, uint8_t *control);

#endif
