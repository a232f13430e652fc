/* Quasi-dyadic generalised Srivastava codes over GF(q), with their support in GF(q^2).
 * docs/dags.md defines them. Messages, words and errors are symbols, packed tightly.
 * A call that has a context takes its scratch from the workspace, and leaves secrets there. */
#ifndef COSET_DAGS_CODE_H
#define COSET_DAGS_CODE_H

#include "backend/dags_kernels.h"
#include "common/input.h"

#define COSET_DAGS_MOST_LEVELS 6
#define COSET_DAGS_MOST_BLOCKS 64

/* n is a multiple of 32, s lies between 16 and 64, and t is at least 2. */
typedef struct {
    coset_field base;
    coset_field flat;                       /* its x is the B of the tower over `base` */
    coset_gf to_flat[COSET_DAGS_MOST_BITS]; /* the image of each bit */
    coset_gf to_tower[COSET_DAGS_MOST_BITS];
    uint16_t n;
    uint8_t levels; /* s = 2^levels */
    uint8_t t;
} coset_dags_code;

/* In the flat field. Position a s + i has the point coset[a] plus the members of the basis that the
 * bits of i select. */
typedef struct {
    _Alignas(uint32_t) coset_gf basis[16]; /* as many as convert() takes at once */
    coset_gf coset[COSET_DAGS_MOST_BLOCKS];
    coset_gf scale[COSET_DAGS_MOST_BLOCKS];
} coset_dags_secret;

static inline size_t dags_s(const coset_dags_code *code)
{
    return (size_t)1 << code->levels;
}

static inline size_t dags_blocks(const coset_dags_code *code)
{
    return (size_t)code->n >> code->levels;
}

/* Of blocks, in the parity-check matrix over GF(q). */
static inline size_t dags_rows(const coset_dags_code *code)
{
    return 2 * (size_t)code->t;
}

static inline size_t dags_syndromes(const coset_dags_code *code)
{
    return (size_t)code->t << code->levels;
}

static inline size_t dags_radius(const coset_dags_code *code)
{
    return dags_syndromes(code) / 2;
}

/* Of a multiple of 8 symbols. */
static inline size_t dags_packed_bytes(const coset_dags_code *code, size_t symbols)
{
    return symbols / 8 * code->base.m;
}

/* Gives COSET_ERROR_ENCODING if an element has a bit set beyond its field. */
int coset_dags_read_secret(const coset_dags_kernels *kernels, coset_dags_secret *secret,
                           const coset_dags_code *code, const uint8_t *secret_part);

uint32_t coset_dags_keygen_bytes(const coset_dags_code *code);
int coset_dags_keygen(const coset_context *context, const coset_dags_code *code,
                      const uint8_t *seed, const coset_sink *public_key, uint8_t *secret_part);

uint32_t coset_dags_encode_bytes(const coset_dags_code *code);
int coset_dags_encode(const coset_context *context, const coset_dags_code *code,
                      coset_input *public_key, const uint8_t *message, uint8_t *word);

/* An error of weight exactly w, from 4 w + n bytes of noise. */
uint32_t coset_dags_sample_bytes(const coset_dags_code *code);
void coset_dags_sample(const coset_dags_kernels *kernels, const coset_dags_code *code,
                       const uint8_t *noise, uint8_t *error, void *scratch);

typedef struct coset_dags_key coset_dags_key;

uint32_t coset_dags_key_bytes(const coset_dags_code *code);
uint32_t coset_dags_load_bytes(void);
int coset_dags_load(const coset_context *context, const coset_dags_code *code, coset_dags_key *key,
                    const uint8_t *secret_part);

/* Returns all ones if the word is within w symbols of a codeword, and otherwise 0 and an arbitrary
 * error. */
uint32_t coset_dags_decode_bytes(const coset_dags_kernels *kernels, const coset_dags_code *code);
uint32_t coset_dags_decode(const coset_context *context, const coset_dags_code *code,
                           const coset_dags_key *key, const uint8_t *word, uint8_t *error);

#endif
