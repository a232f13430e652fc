#include "paper_kem.h"

#include "linearized.h"

typedef struct {
    coset_drankula_parameters drankula;
    bool padded;
} paper_parameters;

typedef coset_limb paper_matrix[STUDY_MOST_POINTS * STUDY_MOST_POINTS * COSET_MOST_LIMBS];

/* All that the paper allows a key to hold ready. Each matrix multiplies a column. */
typedef struct {
    study_elements points;      /* g, of the generator matrix */
    study_linearized vanishing; /* on all the points */
    paper_matrix scrambler;     /* P */
    paper_matrix to_message;    /* the inverse of S */
    paper_matrix public_key;
} paper_key;

typedef struct {
    paper_matrix secrets;
    paper_matrix checks;
    paper_matrix spare;
} load_scratch;

/* Row i is the points to the power 2^i. */
static void write_moore(const coset_rank_field *field, coset_limb *out, const coset_limb *points,
                        size_t rows, size_t n)
{
    copy_bytes(out, points, rank_bytes(field, n));
    for (; rows > 1; rows--, out += n * field->limbs) {
        copy_bytes(out + n * field->limbs, out, rank_bytes(field, n));
        rank_square(field, out + n * field->limbs, n);
    }
}

/* The library draws the points h of the parity check. The Frobenius power k - 1 of g is orthogonal
 * to the first n - 1 powers of h. */
static void find_points(const coset_rank_field *field, const coset_loidreau_code *code,
                        coset_limb *points, coset_limb *checks)
{
    const size_t n = code->n;
    for (size_t pivot = 0; pivot + 1 < n; pivot++) {
        coset_rank_eliminate(field, checks, n, pivot, 0, pivot);
    }
    const coset_limb one[COSET_MOST_LIMBS] = {1};
    for (size_t j = 0; j < n; j++) {
        const coset_limb *const entry = j + 1 < n ? checks + (j * n + n - 1) * field->limbs : one;
        copy_bytes(points + j * field->limbs, entry, rank_bytes(field, 1));
    }
    for (size_t i = code->k - 1U; i < code->m; i++) {
        rank_square(field, points, n);
    }
}

static void write_scrambler(size_t limbs, const coset_loidreau_code *code, coset_limb *out,
                            const coset_loidreau_secrets *secrets)
{
    const coset_limb *bits = secrets->scrambler;
    for (size_t j = 0; j < code->n; j++) {
        for (size_t l = 0; l < code->lambda; l++, bits += limbs) {
            for (size_t c = 0; c < code->n; c++) {
                rank_add_if(limbs, out + (c * code->n + j) * limbs, secrets->subspace + l * limbs,
                            rank_bit_mask(bits, c));
            }
        }
    }
}

/* Column a is the message of row a of the generator matrix, which W reads from its spectrum. */
static void write_to_message(const coset_rank_field *field, const coset_loidreau_code *code,
                             paper_key *key, const coset_limb *w, load_scratch *scratch)
{
    const size_t limbs = field->limbs;
    const size_t n = code->n;
    const size_t k = code->k;
    write_moore(field, scratch->spare, key->points, k, n);
    for (size_t a = 0; a < k; a++) {
        study_elements spectrum = {0};
        rank_add_product(field, spectrum, scratch->checks + (n - k) * n * limbs,
                         scratch->spare + a * n * limbs, k, n);
        for (size_t i = 0; i < k; i++) {
            rank_add_product(field, key->to_message + (i * k + a) * limbs, w + i * k * limbs,
                             spectrum, 1, k);
        }
    }
}

static int load(const coset_context *context, const coset_scheme *scheme, void *memory,
                const uint8_t *secret_part)
{
    const coset_loidreau_code *code = drankula_code_of(scheme);
    const study_linearized_ring ring = {.field = loidreau_field(context->backend, code)};
    const coset_rank_field *field = &ring.field;
    const size_t n = code->n;
    const size_t k = code->k;
    paper_key *key = memory;
    load_scratch *scratch = context->workspace;
    const coset_loidreau_secrets secrets =
        coset_loidreau_expand(context->backend, code, secret_part, scratch->secrets);

    copy_bytes(key->public_key, secret_part + COSET_SEED_BYTES, rank_bytes(field, n * k));
    write_scrambler(field->limbs, code, key->scrambler, &secrets);
    write_moore(field, scratch->checks, secrets.points, n, n);
    copy_bytes(scratch->spare, scratch->checks, rank_bytes(field, n * n));
    find_points(field, code, key->points, scratch->spare);
    study_subspace_polynomial(&ring, &key->vanishing, key->points, n);
    write_to_message(field, code, key, key->public_key + (n - k) * k * field->limbs, scratch);
    coset_wipe(scratch, sizeof *scratch);
    return COSET_OK;
}

/* Algorithm 11. Without the bound on the degree, it would accept words that are not codewords. */
static bool find_message(const study_linearized_ring *ring, const coset_loidreau_code *code,
                         const paper_key *key, const coset_limb *word, study_linearized *message)
{
    study_linearized received;
    study_linearized remainder;
    study_linearized span;
    study_interpolate(ring, &received, key->points, word, code->n);
    study_right_euclid(ring, &remainder, &span, &key->vanishing, &received,
                       ((size_t)code->n + code->k + 1) / 2);
    study_left_divide(ring, message, &remainder, &span);
    return remainder.terms == 0 && message->terms <= code->k;
}

static int decode(const coset_context *context, const coset_scheme *scheme, const void *memory,
                  const uint32_t *word, uint32_t *error, uint32_t *decoded)
{
    const paper_parameters *parameters = scheme->parameters;
    const coset_loidreau_code *code = drankula_code_of(scheme);
    const size_t n = code->n;
    const size_t k = code->k;
    const study_linearized_ring ring = {loidreau_field(context->backend, code),
                                        parameters->padded ? n + 2 : 0};
    const coset_rank_field *field = &ring.field;
    const paper_key *key = memory;
    study_elements scrambled = {0};
    study_linearized message = {0};

    rank_add_product(field, scrambled, key->scrambler, word, n, n);
    *decoded = find_message(&ring, code, key, scrambled, &message) ? UINT32_MAX : 0;
    if (*decoded) {
        rank_add_product(field, error, key->to_message, message.coefficients, k, k);
        rank_add_product(field, error + k * field->limbs, key->public_key, error, n - k, k);
        for (size_t i = 0; i < n * field->limbs; i++) {
            error[i] ^= word[i];
        }
    }
    return COSET_OK;
}

static uint32_t scratch_bytes(const coset_backend *backend, const coset_scheme *scheme,
                              coset_operation operation)
{
    return operation == COSET_KEY_LOAD
               ? sizeof(load_scratch)
               : coset_drankula_code.scratch_bytes(backend, scheme, operation);
}

static uint32_t key_bytes(const coset_backend *backend, const coset_scheme *scheme)
{
    (void)backend;
    (void)scheme;
    return sizeof(paper_key);
}

const coset_scheme *study_paper_kem(const coset_scheme *scheme, bool padded)
{
    static coset_transform_code code;
    static paper_parameters parameters;
    static coset_scheme twin;
    code = coset_drankula_code;
    code.scratch_bytes = scratch_bytes;
    code.key_bytes = key_bytes;
    code.load = load;
    code.decode = decode;
    parameters = (paper_parameters){*(const coset_drankula_parameters *)scheme->parameters, padded};
    parameters.drankula.transform.code = &code;
    twin = *scheme;
    twin.parameters = &parameters;
    return &twin;
}
