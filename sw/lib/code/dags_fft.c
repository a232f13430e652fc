/* Every stage of butterflies pairs the two halves of the array and then interleaves them, so that
 * each is one product of n / 2 elements. */
#include "code/dags_fft.h"

enum {
    STEP = 8 /* elements that a loop takes at once */
};

/* ---- The loaded key: after its header, the twiddles and then the twists of each level ---- */

static size_t twiddles_at(const coset_dags_code *code, unsigned level)
{
    return code->n - ((size_t)code->n >> level);
}

static size_t twists_at(const coset_dags_code *code, unsigned level)
{
    return code->n + 2 * (dags_syndromes(code) - (dags_syndromes(code) >> level));
}

static const coset_gf *factors_of(const coset_dags_key *key)
{
    return (const coset_gf *)(const void *)(key + 1);
}

uint32_t coset_dags_key_bytes(const coset_dags_code *code)
{
    return (uint32_t)(sizeof(coset_dags_key) + twists_at(code, code->levels) * sizeof(coset_gf));
}

uint32_t coset_dags_load_bytes(void)
{

    return (uint32_t)(sizeof(coset_dags_secret) + sizeof(coset_gf[2][COSET_DAGS_MOST_BLOCKS]));
}

static void list_powers(const coset_dags_engine *engine, coset_gf *powers, coset_gf base,
                        size_t count)
{
    powers[0] = 1;
    powers[1] = base;
    for (size_t known = 2; known < count; known *= 2) {
        const size_t more = min_size(known, count - known);
        base = coset_gf_mul(&engine->code->flat, base, base);
        coset_dags_fill(powers + known, base, more);
        coset_dags_multiply(engine, powers + known, powers, more);
    }
}

/* Of a basis or of the cosets: x^2 + x. */
static void pass_on(const coset_dags_engine *engine, coset_gf *points, size_t count,
                    coset_gf *scratch)
{
    for (size_t i = 0; i < count; i++) {
        scratch[i] = points[i] ^ 1U;
    }
    coset_dags_multiply(engine, points, scratch, count);
}

int coset_dags_load(const coset_context *context, const coset_dags_code *code, coset_dags_key *key,
                    const uint8_t *secret_part)
{
    enum {
        BLOCKS = COSET_DAGS_MOST_BLOCKS,
        LEVELS = COSET_DAGS_MOST_LEVELS
    };
    const coset_dags_engine engine = {code, context->backend->dags};
    coset_dags_secret *const secret = context->workspace;
    coset_gf *const scratch = (void *)(secret + 1);
    coset_gf *const factors = (void *)(key + 1);
    const int status = coset_dags_read_secret(engine.kernels, secret, code, secret_part);
    if (status != COSET_OK) {
        return status;
    }
    for (unsigned level = 0; level < code->levels; level++) {
        const coset_gf unit = secret->basis[level];
        list_powers(&engine, factors + twists_at(code, level), unit, dags_syndromes(code) >> level);
        coset_dags_fill(scratch, coset_gf_inverse(&code->flat, unit), BLOCKS);
        coset_dags_multiply(&engine, secret->basis, scratch, LEVELS);
        coset_dags_multiply(&engine, secret->coset, scratch, BLOCKS);
        coset_dags_span(factors + twiddles_at(code, level), secret->basis + level + 1,
                        code->levels - level - 1, secret->coset, dags_blocks(code));
        pass_on(&engine, secret->basis, LEVELS, scratch);
        pass_on(&engine, secret->coset, BLOCKS, scratch);
    }
    copy_bytes(key->node, secret->coset, sizeof key->node);
    copy_bytes(key->weight, secret->scale, sizeof key->weight);
    /* The nodes are the W(v) of the definition but for one factor, which changes no codeword. */
    for (unsigned i = 1; i < code->t; i++) {
        coset_dags_multiply(&engine, secret->coset, key->node, BLOCKS);
    }
    coset_dags_divide(&engine, key->weight, secret->coset, 1, BLOCKS, scratch);
    return COSET_OK;
}

/* ---- Coefficients ---- */

static void twist(const coset_dags_engine *engine, const coset_dags_key *key, unsigned level,
                  coset_gf *coefficients, size_t count, coset_gf *scratch)
{
    coset_dags_stretch(scratch, factors_of(key) + twists_at(engine->code, level), level, count);
    coset_dags_multiply(engine, coefficients, scratch, count);
}

/* One step of the expansion in powers of x^2 + x. Of each four quarters it adds the fourth to the
 * third and that to the second; `transposed`, the second to the third and that to the fourth. */
static COSET_NOINLINE void add_quarters(coset_gf *coefficients, size_t count, size_t quarter,
                                        bool transposed)
{
    const ptrdiff_t onward = transposed ? (ptrdiff_t)quarter : -(ptrdiff_t)quarter;
    for (size_t third = 2 * quarter; third < count; third += 4 * quarter) {
        coset_gf *const middle = coefficients + third;
        if (quarter >= 2 * (size_t)STEP) {
            coset_dags_add(middle, middle - onward, quarter * sizeof *middle);
            coset_dags_add(middle + onward, middle, quarter * sizeof *middle);
            continue;
        }
        for (coset_gf *next = middle; next != middle + quarter; next++) {
            const coset_gf sum = next[0] ^ next[-onward];
            const coset_gf last = next[onward] ^ sum;
            next[0] = sum;
            next[onward] = last;
        }
    }
}

/* ---- Values ---- */

static COSET_NOINLINE void transpose(coset_gf *out, const coset_gf *in, size_t rows, size_t columns)
{
    for (size_t row = 0; row < rows; row++) {
        coset_gf *next = out + row;
        for (const coset_gf *const end = in + columns; in != end; in++, next += rows) {
            *next = *in;
        }
    }
}

/* sum += twiddles * factor, over half the positions. */
static void add_twiddled(const coset_dags_engine *engine, const coset_dags_key *key, unsigned level,
                         coset_gf *sum, const coset_gf *factor, coset_gf *scratch)
{
    const size_t half = engine->code->n / 2U;
    size_t known = half >> level;
    copy_bytes(scratch, factors_of(key) + twiddles_at(engine->code, level), known * sizeof *sum);
    for (; known < half; known *= 2) {
        copy_bytes(scratch + known, scratch, known * sizeof *sum);
    }
    coset_dags_multiply(engine, scratch, factor, half);
    coset_dags_add(sum, scratch, half * sizeof *sum);
}

static COSET_NOINLINE void interleave(coset_raw_word *restrict out, const coset_gf *restrict low,
                                      size_t half)
{
    const coset_gf *high = low + half;
    for (const coset_gf *const end = high; low != end; low += STEP, high += STEP, out += STEP) {
        COSET_UNROLL
        for (unsigned i = 0; i < STEP; i++) {
            out[i] = low[i] | (uint32_t)(low[i] ^ high[i]) << 16;
        }
    }
}

static COSET_NOINLINE void separate(coset_gf *restrict low, coset_gf *restrict high,
                                    const coset_gf *restrict in, size_t half)
{
    for (const coset_gf *const end = low + half; low != end; low += STEP, high += STEP) {
        COSET_UNROLL
        for (unsigned i = 0; i < STEP; i++, in += 2) {
            low[i] = in[0] ^ in[1];
            high[i] = in[1];
        }
    }
}

static void exchange(coset_gf **first, coset_gf **second)
{
    coset_gf *const kept = *first;
    *first = *second;
    *second = kept;
}

void coset_dags_evaluate(const coset_dags_engine *engine, const coset_dags_key *key,
                         coset_gf *values, coset_gf *coefficients, size_t count, coset_gf *scratch)
{
    const coset_dags_code *code = engine->code;
    const size_t s = dags_s(code);
    const size_t n = code->n;
    for (unsigned level = 0; level < code->levels; level++) {
        twist(engine, key, level, coefficients, count, scratch);
        for (size_t quarter = dags_fft_room(count) / 4; quarter >> level != 0; quarter /= 2) {
            add_quarters(coefficients, count, quarter, false);
        }
    }

    /* The two arrays change roles at each stage, and the last must write the caller's. */
    if (code->levels % 2 != 0) {
        exchange(&values, &scratch);
    }
    coset_dags_stretch(values, key->node, code->levels, n);
    zero_bytes(scratch, n * sizeof *scratch);
    for (size_t row = count - s;; row -= s) {
        for (size_t at = 0; at < n; at += s) {
            coset_dags_add(scratch + at, coefficients + row, s * sizeof *scratch);
        }
        if (row == 0) {
            break;
        }
        coset_dags_multiply(engine, scratch, values, n);
    }
    transpose(values, scratch, dags_blocks(code), s);

    for (unsigned level = code->levels; level-- > 0;) {
        add_twiddled(engine, key, level, values, values + n / 2, scratch);
        interleave((void *)scratch, values, n / 2);
        exchange(&values, &scratch);
    }
}

void coset_dags_power_sums(const coset_dags_engine *engine, const coset_dags_key *key,
                           coset_gf *sums, coset_gf *values, coset_gf *scratch)
{
    const coset_dags_code *code = engine->code;
    const size_t s = dags_s(code);
    const size_t n = code->n;
    const size_t count = dags_syndromes(code);
    for (unsigned level = 0; level < code->levels; level++) {
        separate(scratch, scratch + n / 2, values, n / 2);
        exchange(&values, &scratch);
        add_twiddled(engine, key, level, values + n / 2, values, scratch);
    }

    transpose(scratch, values, s, dags_blocks(code));
    coset_dags_stretch(values, key->node, code->levels, n);
    zero_bytes(sums, dags_fft_room(count) * sizeof *sums);
    for (size_t row = 0; row < count; row += s) {
        if (row != 0) {
            coset_dags_multiply(engine, scratch, values, n);
        }
        for (size_t at = 0; at < n; at += s) {
            coset_dags_add(sums + row, scratch + at, s * sizeof *sums);
        }
    }

    for (unsigned level = code->levels; level-- > 0;) {
        for (size_t quarter = (size_t)1 << level; 2 * quarter < count; quarter *= 2) {
            add_quarters(sums, count, quarter, true);
        }
        twist(engine, key, level, sums, count, scratch);
    }
}
