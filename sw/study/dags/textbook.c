/* Syndromes term by term, Berlekamp-Massey, a search of the support for roots, and Forney's formula
 * at those. Loops run over positions innermost, so that no look-up waits for another. */
#include "baselines.h"
#include "code/dags_vector.h"

/* A loaded key is the logarithms of the support, and then those of the multipliers y. */
static uint32_t key_bytes(const coset_backend *backend, const coset_scheme *scheme)
{
    (void)backend;
    return (uint32_t)sizeof(uint16_t[2]) * dags_code_of(scheme)->n;
}

enum {
    LISTS = 5
};

static uint32_t scratch_bytes(const coset_backend *backend, const coset_scheme *scheme,
                              coset_operation operation)
{
    const coset_dags_code *code = dags_code_of(scheme);
    if (operation != COSET_DECAP) {
        return coset_dags_transform_code.scratch_bytes(backend, scheme, operation);
    }
    const size_t w = dags_radius(code);
    return (uint32_t)((LISTS * code->n + 4 * w + 1) * sizeof(coset_gf)) +
           backend->dags->solver_bytes(w);
}

static int load(const coset_context *context, const coset_scheme *scheme, void *key,
                const uint8_t *secret_part)
{
    const coset_dags_code *code = dags_code_of(scheme);
    const study_dags_logs *logs = study_dags_logs_of(&code->flat);
    coset_dags_secret *const secret = context->workspace;
    uint16_t *const points = key;
    const int status = coset_dags_read_secret(context->backend->dags, secret, code, secret_part);
    coset_dags_span(points, secret->basis, code->levels, secret->coset, dags_blocks(code));
    for (size_t a = 0; a < dags_blocks(code); a++) {
        uint32_t product = 0;
        for (size_t j = a * dags_s(code); j < (a + 1) * dags_s(code); j++) {
            points[j] = logs->log[points[j]] % logs->order;
            product += points[j];
        }
        const uint32_t weight =
            logs->log[secret->scale[a]] + logs->order - product * code->t % logs->order;
        coset_dags_fill(points + code->n + a * dags_s(code), (uint16_t)(weight % logs->order),
                        dags_s(code));
    }
    coset_wipe(secret, sizeof *secret);
    return status;
}

/* Multiplies elements that are not zero, by their logarithms. Runs of 8 become vector code. */
static void advance(uint16_t *restrict powers, const uint16_t *restrict points, size_t count,
                    uint16_t order)
{
    for (size_t at = 0; at < count; at += 8) {
        for (size_t j = 0; j < 8; j++) {
            const int16_t over = (int16_t)(powers[at + j] + points[at + j] - order);
            powers[at + j] = (uint16_t)(over + (over >> 15 & order));
        }
    }
}

/* At `count` points, given by their logarithms, of every `stride`-th coefficient. */
static void evaluate(const study_dags_logs *logs, coset_gf *values, const coset_gf *polynomial,
                     size_t terms, size_t stride, const uint16_t *points, size_t count,
                     uint16_t *powers)
{
    zero_bytes(values, count * sizeof *values);
    zero_bytes(powers, count * sizeof *powers);
    for (size_t i = 0; i < terms; i++) {
        if (i % stride == 0 && polynomial[i] != 0) {
            const coset_gf *scaled = logs->antilog + logs->log[polynomial[i]];
            for (size_t j = 0; j < count; j++) {
                values[j] ^= scaled[powers[j]];
            }
        }
        advance(powers, points, count, logs->order);
    }
}

static void find_syndromes(const coset_dags_code *code, const uint16_t *key, coset_gf *syndromes,
                           const coset_gf *word, uint16_t *points, uint16_t *terms)
{
    const study_dags_logs *logs = study_dags_logs_of(&code->flat);
    size_t count = 0;
    for (size_t j = 0; j < code->n; j++) {
        if (word[j] != 0) {
            points[count] = key[j];
            terms[count++] = (uint16_t)((logs->log[word[j]] + key[code->n + j]) % logs->order);
        }
    }
    for (size_t i = 0; i < dags_syndromes(code); i++) {
        unsigned sum = 0;
        for (size_t j = 0; j < count; j++) {
            sum ^= logs->antilog[terms[j]];
        }
        syndromes[i] = (coset_gf)sum;
        advance(terms, points, count, logs->order);
    }
}

static int decode(const coset_context *context, const coset_scheme *scheme, const void *key,
                  const uint32_t *word, uint32_t *error, uint32_t *decoded)
{
    const coset_dags_code *code = dags_code_of(scheme);
    const study_dags_logs *logs = study_dags_logs_of(&code->flat);
    const size_t n = code->n;
    const size_t w = dags_radius(code);
    const unsigned m = code->base.m;
    const uint16_t *const support = key;
    coset_gf *const values = context->workspace;
    uint16_t *const points = values + n;
    uint16_t *const powers = points + n;
    coset_gf *const above = powers + n;
    coset_gf *const below = above + n;
    coset_gf *const syndromes = values + LISTS * n;
    coset_gf *const evaluator = syndromes + 2 * w;
    coset_gf *const locator = evaluator + w;

    zero_bytes(values, LISTS * n * sizeof *values);
    coset_dags_unpack((uint8_t *)values, sizeof *values, (const uint8_t *)word, n, m);
    context->backend->dags->convert(values, values, n, code->to_flat, m);
    find_syndromes(code, support, syndromes, values, points, powers);
    const uint32_t length = context->backend->dags->solve(&code->flat, locator, evaluator,
                                                          syndromes, w, locator + w + 1);
    *decoded = 0;
    if (length > w) {
        return COSET_OK;
    }

    /* Both polynomials have the factor x^(w - length). */
    const size_t low = w - length;
    size_t roots = 0;
    evaluate(logs, values, locator + low, length + 1, 1, support, n, powers);
    for (size_t j = 0; j < n; j++) {
        if (values[j] == 0) {
            points[roots++] = support[j];
        }
    }
    if (roots != length) {
        return COSET_OK;
    }
    evaluate(logs, above, evaluator + low, length, 1, points, roots, powers);
    evaluate(logs, below, locator + low + 1, length, 2, points, roots, powers);
    for (size_t j = 0, root = 0; j < n; j++) {
        const bool is_root = values[j] == 0;
        values[j] = 0;
        if (is_root) {
            const unsigned divisor =
                ((unsigned)logs->log[below[root]] + support[n + j]) % logs->order;
            values[j] = logs->antilog[logs->log[above[root++]] + logs->order - divisor];
        }
    }
    context->backend->dags->convert(values, values, n, code->to_tower, 2 * m);
    for (size_t j = 0; j < n; j++) {
        if (values[j] >> m != 0) {
            return COSET_OK;
        }
    }
    coset_dags_pack((uint8_t *)error, (const uint8_t *)values, sizeof *values, n, m);
    *decoded = UINT32_MAX;
    return COSET_OK;
}

const coset_transform_code *study_dags_textbook_code(void)
{
    static coset_transform_code code;
    code = coset_dags_transform_code;
    code.scratch_bytes = scratch_bytes;
    code.key_bytes = key_bytes;
    code.load = load;
    code.decode = decode;
    return &code;
}

const coset_scheme *study_dags_textbook_scheme(const coset_scheme *scheme)
{
    static coset_dags_parameters parameters;
    static coset_scheme changed;
    parameters = *(const coset_dags_parameters *)scheme->parameters;
    parameters.transform.code = study_dags_textbook_code();
    changed = *scheme;
    changed.parameters = &parameters;
    return &changed;
}
