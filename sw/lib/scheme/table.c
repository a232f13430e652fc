/* The one table of parameter sets. */
#include "scheme/cfs.h"
#include "scheme/dags.h"
#include "scheme/drankula.h"
#include "scheme/goppa_kem.h"
#include "scheme/mceliece.h"
#include "scheme/stern.h"

#define MCELIECE(id_, name_, status_, m_, n_, t_, support_bits_, semi_systematic_)                \
    {                                                                                             \
        .info = {.name = (name_),                                                                 \
                 .kind = "kem",                                                                   \
                 .status = (status_),                                                             \
                 .id = (id_),                                                                     \
                 .public_key_bytes = 1UL * (m_) * (t_) * (((n_) - (m_) * (t_) + 7) / 8),          \
                 .secret_key_bytes = COSET_GOPPA_REJECTION_AT(t_, support_bits_) + (n_) / 8,      \
                 .ciphertext_bytes = ((m_) * (t_) + 7) / 8,                                       \
                 .shared_secret_bytes = COSET_MCELIECE_SECRET_BYTES},                             \
        .family = &coset_mceliece,                                                                \
        .parameters = &(const coset_goppa_parameters){.code = {.n = (n_),                         \
                                                               .t = (t_),                         \
                                                               .modulus = COSET_GF##m_##_MODULUS, \
                                                               .m = (m_),                         \
                                                               .support_bits = (support_bits_)},  \
                                                      .extension = EXTENSION_##m_##_##t_,         \
                                                      .semi_systematic = (semi_systematic_)},     \
    }

/* F(y) for each m and t, as powers of y and their coefficients. 2 is the field element z. */
#define EXTENSION_12_9 {{0}, {2}}
#define EXTENSION_12_64 {{3, 1, 0}, {1, 1, 2}}
#define EXTENSION_13_96 {{10, 9, 6, 0}, {1, 1, 1, 1}}
#define EXTENSION_13_119 {{8, 0}, {1, 1}}
#define EXTENSION_13_128 {{7, 2, 1, 0}, {1, 1, 1, 1}}

static const coset_scheme schemes[] = {
#if COSET_HAS(MCELIECE)
    /* id, name, status, m, n, t, support_bits, semi_systematic */
    MCELIECE(1, "mceliece348864", "disputed", 12, 3488, 64, 12, false),
    MCELIECE(2, "mceliece348864f", "disputed", 12, 3488, 64, 12, true),
    MCELIECE(3, "mceliece460896", "disputed", 13, 4608, 96, 13, false),
    MCELIECE(4, "mceliece460896f", "disputed", 13, 4608, 96, 13, true),
    MCELIECE(5, "mceliece6688128", "disputed", 13, 6688, 128, 13, false),
    MCELIECE(6, "mceliece6688128f", "disputed", 13, 6688, 128, 13, true),
    MCELIECE(7, "mceliece6960119", "disputed", 13, 6960, 119, 13, false),
    MCELIECE(8, "mceliece6960119f", "disputed", 13, 6960, 119, 13, true),
    MCELIECE(9, "mceliece8192128", "disputed", 13, 8192, 128, 13, false),
    MCELIECE(10, "mceliece8192128f", "disputed", 13, 8192, 128, 13, true),
    MCELIECE(11, "mceliece-toy", "broken", 12, 240, 9, 8, true),
#endif
#if COSET_HAS(GOPPA)
    COSET_GOPPA_SETS
#endif
#if COSET_HAS(CFS)
        COSET_CFS_SETS
#endif
#if COSET_HAS(STERN)
            COSET_STERN_SETS
#endif
#if COSET_HAS(DAGS)
                COSET_DAGS_SETS
#endif
#if COSET_HAS(DRANKULA)
                    COSET_DRANKULA_SETS
#endif
};

enum {
    SCHEME_COUNT = sizeof schemes / sizeof *schemes
};

static bool same_text(const char *a, const char *b)
{
    for (; *a != '\0' && *a == *b; a++) {
        b++;
    }
    return *a == *b;
}

const coset_scheme *coset_scheme_at(size_t index)
{
    return index < SCHEME_COUNT ? &schemes[index] : NULL;
}

const coset_scheme *coset_scheme_by_name(const char *name)
{
    for (size_t i = 0; name != NULL && i < SCHEME_COUNT; i++) {
        if (same_text(schemes[i].info.name, name)) {
            return &schemes[i];
        }
    }
    return NULL;
}

const coset_scheme *coset_scheme_by_id(uint16_t id)
{
    for (size_t i = 0; i < SCHEME_COUNT; i++) {
        if (schemes[i].info.id == id) {
            return &schemes[i];
        }
    }
    return NULL;
}

const coset_scheme_info *coset_scheme_describe(const coset_scheme *scheme)
{
    return scheme != NULL ? &scheme->info : NULL;
}
