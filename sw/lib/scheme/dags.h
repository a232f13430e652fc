/* The DAGS KEM. docs/dags.md defines it. */
#ifndef COSET_DAGS_H
#define COSET_DAGS_H

#include "code/dags_code.h"
#include "code/positions.h"
#include "scheme/transform.h"

typedef struct {
    coset_transform_parameters transform;
    coset_dags_code code;
} coset_dags_parameters;

extern const coset_family coset_dags;
extern const coset_transform_code coset_dags_transform_code;

static inline const coset_dags_code *dags_code_of(const coset_scheme *scheme)
{
    return &((const coset_dags_parameters *)scheme->parameters)->code;
}

/* The towers have B^2 = 16 B + 2 and B^2 = 36 B + 2. coset_tower_derive() gives their maps. */
#define COSET_DAGS_FIELDS_5                                                            \
    .base = {COSET_DAGS_GF5_MODULUS, 5}, .flat = {COSET_DAGS_GF10_MODULUS, 10},        \
    .to_flat = {0x001, 0x144, 0x30E, 0x1FF, 0x0A0, 0x002, 0x288, 0x273, 0x3FE, 0x140}, \
    .to_tower = {0x001, 0x020, 0x202, 0x1E5, 0x1DE, 0x0BC, 0x0CA, 0x0AC, 0x2CA, 0x109}
#define COSET_DAGS_FIELDS_6                                                                       \
    .base = {COSET_DAGS_GF6_MODULUS, 6},                                                          \
    .flat = {COSET_DAGS_GF12_MODULUS, 12}, .to_flat = {0x001, 0x774, 0xC1A, 0xF90, 0xDD3, 0xFA2,  \
                                                       0x002, 0xEE8, 0x175, 0x661, 0x2E7, 0x605}, \
    .to_tower = {                                                                                 \
        0x001, 0x040, 0x902, 0x88B, 0xD87, 0xDEF, 0xEED, 0x0F5, 0x686, 0xEB4, 0xFB7, 0xAFF}

#define COSET_DAGS_K(n_, levels_, t_) ((n_) - (2 * (t_) << (levels_)))

#define COSET_DAGS(id_, name_, m_, n_, levels_, t_)                                         \
    {                                                                                       \
        .info = {.name = (name_),                                                           \
                 .kind = "kem",                                                             \
                 .status = "broken",                                                        \
                 .id = (id_),                                                               \
                 .public_key_bytes = 2UL * (t_) * COSET_DAGS_K(n_, levels_, t_) * (m_) / 8, \
                 .secret_key_bytes =                                                        \
                     COSET_TRANSFORM_CODE_AT + 2 * ((levels_) + 2 * ((n_) >> (levels_))),   \
                 .ciphertext_bytes = (n_) * (m_) / 8,                                       \
                 .shared_secret_bytes = COSET_TRANSFORM_SECRET_BYTES},                      \
        .family = &coset_dags, .parameters = &(const coset_dags_parameters)                 \
        {                                                                                   \
            .transform = {.code = &coset_dags_transform_code,                               \
                          .word_bits = (n_) * (m_),                                         \
                          .message_bits = COSET_DAGS_K(n_, levels_, t_) * (m_),             \
                          .noise_bytes =                                                    \
                              COSET_POSITION_NOISE_BYTES * ((t_) << (levels_)) / 2 + (n_)}, \
            .code = {COSET_DAGS_FIELDS_##m_, .n = (n_), .levels = (levels_), .t = (t_)}     \
        }                                                                                   \
    }

#endif
