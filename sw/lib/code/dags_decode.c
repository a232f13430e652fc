/* Alternant decoding: syndromes, the key equation, and Forney's formula at every position. */
#include "code/dags_fft.h"
#include "common/ct.h"
#include "common/observer.h"

typedef struct {
    coset_dags_engine engine;
    const coset_dags_key *key;
    size_t terms; /* of the three polynomials, with padding to whole blocks */
    coset_gf *syndromes;
    coset_gf *locator;
    coset_gf *evaluator;
    /* n elements each. The solver's scratch lies over them. */
    coset_gf *values;
    coset_gf *divisors;
    coset_gf *scratch;
} decoder;

static size_t terms_of(const coset_dags_code *code)
{
    return (code->t / 2U + (size_t)1) << code->levels;
}

static size_t polynomial_elements(const coset_dags_code *code)
{
    return dags_fft_room(dags_syndromes(code)) + 2 * dags_fft_room(terms_of(code));
}

uint32_t coset_dags_decode_bytes(const coset_dags_kernels *kernels, const coset_dags_code *code)
{
    return (uint32_t)(polynomial_elements(code) * sizeof(coset_gf)) +
           max_u32((uint32_t)(code->n * sizeof(coset_gf[3])),
                   kernels->solver_bytes(dags_radius(code)));
}

static void lay_out(decoder *work, coset_gf *memory)
{
    const coset_dags_code *code = work->engine.code;
    work->terms = terms_of(code);
    work->locator = memory;
    work->evaluator = work->locator + dags_fft_room(work->terms);
    work->syndromes = work->evaluator + dags_fft_room(work->terms);
    work->values = memory + polynomial_elements(code);
    work->divisors = work->values + code->n;
    work->scratch = work->divisors + code->n;
    zero_bytes(memory, (polynomial_elements(code) + code->n) * sizeof *memory);
}

static void weigh(const decoder *work, coset_gf *values)
{
    const coset_dags_code *code = work->engine.code;
    coset_dags_stretch(work->scratch, work->key->weight, code->levels, code->n);
    coset_dags_multiply(&work->engine, values, work->scratch, code->n);
}

static void find_syndromes(const decoder *work, const uint8_t *word)
{
    const coset_dags_code *code = work->engine.code;
    const unsigned m = code->base.m;
    coset_dags_unpack((uint8_t *)work->values, sizeof(coset_gf), word, code->n, m);
    work->engine.kernels->convert(work->values, work->values, code->n, code->to_flat, m);
    weigh(work, work->values);
    coset_dags_power_sums(&work->engine, work->key, work->syndromes, work->values, work->scratch);
}

static void evaluate(const decoder *work, coset_gf *values, coset_gf *polynomial)
{
    coset_dags_evaluate(&work->engine, work->key, values, polynomial, work->terms, work->scratch);
}

/* 1 in each half of the word whose element is not zero. */
static uint32_t nonzero_halves(uint32_t pair)
{
    return ct_opaque((pair + 0x7FFF7FFF) >> 15 & COSET_DAGS_PAIR_OF_ONES);
}

static uint32_t widen_halves(uint32_t ones)
{
    return (ones << 16) - ones;
}

/* Leaves y times the locator's derivative at its roots, and 0 elsewhere. */
static void find_divisors(const decoder *work)
{
    coset_gf *const derivative = work->syndromes;
    for (size_t i = 0; i < dags_fft_room(work->terms); i += 2) {
        derivative[i] = work->locator[i + 1];
        derivative[i + 1] = 0;
    }
    evaluate(work, work->values, work->locator);
    evaluate(work, work->divisors, derivative);
    weigh(work, work->divisors);
    const coset_raw_word *values = (const void *)work->values;
    coset_raw_word *divisors = (void *)work->divisors;
    for (size_t i = 0; i < work->engine.code->n / 2U; i++) {
        divisors[i] &= ~widen_halves(nonzero_halves(values[i]));
    }
}

/* Leaves the error's values, and gives the number of simple roots. */
static uint32_t find_values(const decoder *work)
{
    coset_raw_word *values = (void *)work->values;
    coset_raw_word *divisors = (void *)work->divisors;
    uint32_t counts = 0;
    evaluate(work, work->values, work->evaluator);
    for (size_t i = 0; i < work->engine.code->n / 2U; i++) {
        const uint32_t roots = nonzero_halves(divisors[i]);
        values[i] &= widen_halves(roots);
        divisors[i] |= roots ^ COSET_DAGS_PAIR_OF_ONES;
        counts += roots;
    }
    dags_divide_all(&work->engine, work->values, work->divisors, work->scratch);
    return (counts + (counts >> 16)) & UINT16_MAX;
}

/* Returns all ones if every value lies in GF(q). */
static uint32_t write_error(const decoder *work, uint8_t *error)
{
    const coset_dags_code *code = work->engine.code;
    const unsigned m = code->base.m;
    uint32_t all_bits = 0;
    work->engine.kernels->convert(work->values, work->values, code->n, code->to_tower, 2 * m);
    for (size_t i = 0; i < code->n / 2U; i++) {
        all_bits |= ((const coset_raw_word *)(const void *)work->values)[i];
    }
    coset_dags_pack(error, (const uint8_t *)work->values, sizeof(coset_gf), code->n, m);
    return ct_zero_mask(((all_bits | all_bits >> 16) & UINT16_MAX) >> m);
}

/* A recurrence with as many simple roots as its length makes the syndromes those of Forney's
 * values, so they need not be computed again. The locator has at most w roots, which refuses a
 * longer recurrence too. */
uint32_t coset_dags_decode(const coset_context *context, const coset_dags_code *code,
                           const coset_dags_key *key, const uint8_t *word, uint8_t *error)
{
    decoder work = {.engine = {code, context->backend->dags}, .key = key};
    coset_notify(&context->observer, "syndrome");
    lay_out(&work, context->workspace);
    find_syndromes(&work, word);
    coset_notify(&context->observer, "key equation");
    const uint32_t length = work.engine.kernels->solve(
        &code->flat, work.locator, work.evaluator, work.syndromes, dags_radius(code), work.values);
    coset_notify(&context->observer, "roots");
    find_divisors(&work);
    coset_notify(&context->observer, "values");
    const uint32_t roots = find_values(&work);
    return ct_equal_mask(roots, length) & write_error(&work, error);
}
