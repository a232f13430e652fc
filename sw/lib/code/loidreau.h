/* Loidreau's code: a Gabidulin code, hidden by a matrix P whose entries lie in a small subspace.
 * docs/drankula.md defines the matrices and the formats. */
#ifndef COSET_LOIDREAU_H
#define COSET_LOIDREAU_H

#include "code/rank_algebra.h"
#include "common/input.h"
#include "common/seed.h"

typedef struct {
    uint8_t m; /* 64 or 96 */
    uint8_t n;
    uint8_t k;
    uint8_t lambda; /* the dimension of the subspace */
    uint8_t t;      /* the rank of an error */
} coset_loidreau_code;

/* The code's part of a secret key is a seed, then R, which is the public key, and W. */
#define COSET_LOIDREAU_PUBLIC_BYTES(m, n, k) ((uint32_t)(k) * ((n) - (k)) * ((m) / 8))
#define COSET_LOIDREAU_SECRET_BYTES(m, n, k) (COSET_SEED_BYTES + (uint32_t)(k) * (n) * ((m) / 8))
#define COSET_LOIDREAU_NOISE_BYTES(m, t) (2 * (t) * ((m) / 8))

static inline coset_rank_field loidreau_field(const coset_backend *backend,
                                              const coset_loidreau_code *code)
{
    return (coset_rank_field){backend->rank, code->m / 32U};
}

static inline uint32_t loidreau_bytes(const coset_loidreau_code *code, uint32_t elements)
{
    return elements * (code->m / 8U);
}

/* ---- Keys: loidreau_keys.c ---- */

/* What a seed expands to. */
typedef struct {
    coset_limb *points;    /* h: n elements */
    coset_limb *subspace;  /* v: lambda elements */
    coset_limb *scrambler; /* for each row of P, and each element of v, a row of n bits */
    uint8_t *next_seed;
} coset_loidreau_secrets;

uint32_t coset_loidreau_secrets_bytes(const coset_loidreau_code *code);

coset_loidreau_secrets coset_loidreau_expand(const coset_backend *backend,
                                             const coset_loidreau_code *code, const uint8_t *seed,
                                             void *memory);

/* A loaded key has n * n elements: R, W, and the last n - k columns of K. */
int coset_loidreau_keygen(const coset_context *context, const coset_loidreau_code *code,
                          const uint8_t *seed, const coset_sink *public_key, uint8_t *secret_part);
void coset_loidreau_load(const coset_context *context, const coset_loidreau_code *code,
                         coset_limb *key, const uint8_t *secret_part);

/* ---- Words: loidreau.c. Outputs start out zero. ---- */

/* Of the context's workspace, or of `scratch`. */
uint32_t coset_loidreau_scratch_bytes(const coset_loidreau_code *code, coset_operation operation);

int coset_loidreau_encode(const coset_context *context, const coset_loidreau_code *code,
                          coset_input *public_key, const coset_limb *message, coset_limb *word);

/* Any noise gives an error of rank exactly t. */
void coset_loidreau_sample(const coset_loidreau_code *code, const uint8_t *noise, coset_limb *error,
                           coset_limb *scratch);

/* word + error is always a codeword. It is the one sent if the true error times P has a rank of at
 * most (n - k) / 2, as it has for any error of rank t or less. */
void coset_loidreau_decode(const coset_context *context, const coset_loidreau_code *code,
                           const coset_limb *key, const coset_limb *word, coset_limb *error);

#endif
