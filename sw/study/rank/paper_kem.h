/* DRANKULA with the paper's decoder in the library's place. It is not constant time, and wipes
 * less than the library does. */
#ifndef STUDY_PAPER_KEM_H
#define STUDY_PAPER_KEM_H

#include "scheme/drankula.h"

/* A twin of a DRANKULA scheme for coset_key_load() and coset_decap(), which reads the same keys and
 * gives the same secrets. `padded` switches Algorithm 12 on. It lasts until the next call. */
const coset_scheme *study_paper_kem(const coset_scheme *scheme, bool padded);

/* Loads the key into such a twin, then decapsulates. Gives the time-stamp ticks of the latter, or 0
 * on failure. */
uint64_t study_time_paper_kem(const char *scheme_name, const char *backend_name, bool padded,
                              const uint8_t *secret_key, const uint8_t *ciphertext,
                              uint8_t *shared_secret);

#endif
