/* The parts of coset_portable_keygen. keygen_kernels.h says what they do. */
#ifndef COSET_PORTABLE_KEYGEN_H
#define COSET_PORTABLE_KEYGEN_H

#include "backend/keygen_kernels.h"

uint32_t coset_minimal_polynomial_scratch_bytes(const coset_goppa_code *code);
int coset_minimal_polynomial(const coset_keygen_job *job, const coset_extension *extension,
                             const uint8_t *element, uint8_t *goppa);

/* Its last step: rejects unless the mask `full_degree` is set, else makes `multiple` monic. */
int coset_accept_polynomial(const coset_goppa_code *code, uint32_t full_degree,
                            const uint16_t *multiple, uint8_t *goppa);

uint32_t coset_public_key_scratch_bytes(const coset_goppa_code *code);
int coset_public_key(const coset_keygen_job *job, bool semi_systematic, const uint8_t *goppa,
                     uint16_t *pi, uint8_t pivots[COSET_PIVOT_BYTES], const coset_sink *sink);

uint32_t coset_control_bits_scratch_bytes(const coset_goppa_code *code);
int coset_control_bits(const coset_keygen_job *job, uint16_t *pi, uint8_t *control);

#endif
