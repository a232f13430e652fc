/* DRANKULA: Loidreau's rank-metric code under the KEM transform. See docs/drankula.md. */
#ifndef COSET_DRANKULA_H
#define COSET_DRANKULA_H

#include "code/loidreau.h"
#include "scheme/transform.h"

typedef struct {
    coset_transform_parameters transform;
    coset_loidreau_code code;
} coset_drankula_parameters;

extern const coset_family coset_drankula;
extern const coset_transform_code coset_drankula_code;

static inline const coset_loidreau_code *drankula_code_of(const coset_scheme *scheme)
{
    return &((const coset_drankula_parameters *)scheme->parameters)->code;
}

#define COSET_DRANKULA(id_, name_, m, n, k, lambda, t)                               \
    {                                                                                \
        .info = {.name = (name_),                                                    \
                 .kind = "kem",                                                      \
                 .status = "broken",                                                 \
                 .id = (id_),                                                        \
                 .public_key_bytes = COSET_LOIDREAU_PUBLIC_BYTES(m, n, k),           \
                 .secret_key_bytes =                                                 \
                     COSET_TRANSFORM_CODE_AT + COSET_LOIDREAU_SECRET_BYTES(m, n, k), \
                 .ciphertext_bytes = (n) * (m) / 8,                                  \
                 .shared_secret_bytes = COSET_TRANSFORM_SECRET_BYTES},               \
        .family = &coset_drankula,                                                   \
        .parameters =                                                                \
            &(const coset_drankula_parameters){                                      \
                .transform = {.code = &coset_drankula_code,                          \
                              .word_bits = (n) * (m),                                \
                              .message_bits = (k) * (m),                             \
                              .noise_bytes = COSET_LOIDREAU_NOISE_BYTES(m, t)},      \
                .code = {m, n, k, lambda, t}},                                       \
    }

#endif
