/* Berlekamp-Massey for DAGS, without inversions.
 * It keeps the product of each polynomial with the syndromes up to date, so a discrepancy is read
 * and not summed. A polynomial is a row of low bytes and, `stride` later, a row of high bytes.
 * Its start moves down to multiply it by x. */
#include "backend/x86/dags.h"

enum {
    LANES = COSET_VECTOR_BYTES,
    FLAT_BITS = COSET_DAGS_MOST_BITS,
    NIBBLES = FLAT_BITS / 4,
    MULTIPLES = FLAT_BITS + 4 * (NIBBLES - 1)
};

typedef struct {
    coset_vector low;
    coset_vector high;
} elements;

/* For each nibble of an element, the products of its 16 values with one scalar: their low bytes,
 * and then their high bytes. */
typedef struct {
    coset_vector nibble[NIBBLES];
} scalar_tables;

typedef struct {
    coset_vector multiples[MULTIPLES]; /* the first of the tables of 1, x, x^2 ... */
    scalar_tables discrepancy;
    scalar_tables previous_discrepancy;
    size_t stride;
} solver;

/* A row's room for each of the two polynomials that move, and for each of the two that do not. */
static size_t moving_bytes(size_t w)
{
    return (4 * w / LANES + 3) * LANES;
}

static size_t fixed_bytes(size_t w)
{
    return (2 * w / LANES + 1) * LANES;
}

uint32_t coset_avx2_dags_solver_bytes(size_t w)
{
    return (uint32_t)(sizeof(solver) + 4 * (moving_bytes(w) + fixed_bytes(w)));
}

COSET_AVX2_BEGIN

static void list_multiples(solver *state, const coset_field *flat)
{
    const coset_vector modulus = _mm256_set1_epi16((short)flat->modulus);
    const coset_vector largest = _mm256_set1_epi16((short)((1 << flat->m) - 1));
    coset_vector row = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (size_t i = 0; i < MULTIPLES; i++) {
        const coset_vector bytes =
            _mm256_packus_epi16(row & _mm256_set1_epi16(UINT8_MAX), _mm256_srli_epi16(row, 8));
        state->multiples[i] = _mm256_permute4x64_epi64(bytes, 0xD8);
        row = _mm256_add_epi16(row, row);
        row ^= modulus & _mm256_cmpgt_epi16(row, largest);
    }
}

static COSET_ALWAYS_INLINE scalar_tables tables_of(const solver *state, uint32_t scalar)
{
    const coset_vector bits = _mm256_set1_epi16((short)scalar);
    scalar_tables tables = {0};
    COSET_UNROLL
    for (int bit = 0; bit < FLAT_BITS; bit++) {
        const coset_vector mask = bit_masks(bits, bit);
        COSET_UNROLL
        for (int i = 0; i < NIBBLES; i++) {
            tables.nibble[i] =
                vector_opaque(tables.nibble[i] ^ (mask & state->multiples[bit + 4 * i]));
        }
    }
    return tables;
}

static COSET_ALWAYS_INLINE elements scale_add(elements sum, elements in, const scalar_tables *by)
{
    const coset_vector nibbles[] = {low_nibbles(in.low), low_nibbles(_mm256_srli_epi16(in.low, 4)),
                                    in.high};
    COSET_UNROLL
    for (size_t i = 0; i < NIBBLES; i++) {
        sum.low ^= look_up(&by->nibble[i], 0, nibbles[i]);
        sum.high ^= look_up(&by->nibble[i], 1, nibbles[i]);
    }
    return sum;
}

static COSET_ALWAYS_INLINE elements load_elements(const uint8_t *row, size_t stride)
{
    return (elements){vector_load(row), vector_load(row + stride)};
}

static COSET_ALWAYS_INLINE void store_elements(uint8_t *row, size_t stride, elements value)
{
    vector_store(row, value.low);
    vector_store(row + stride, value.high);
}

static inline coset_gf element_at(const uint8_t *row, size_t stride)
{
    return (coset_gf)(row[0] | row[stride] << 8);
}

/* One step on `count` terms or a few more. Where it `grows`, `previous` gets the old `current`. */
static COSET_ALWAYS_INLINE void update(const solver *state, uint8_t *current, uint8_t *previous,
                                       size_t count, coset_vector grows)
{
    const size_t stride = state->stride;
    for (size_t at = 0; at < count; at += LANES) {
        const elements now = load_elements(current + at, stride);
        const elements old = load_elements(previous + at, stride);
        const elements scaled = scale_add((elements){0}, now, &state->previous_discrepancy);
        store_elements(current + at, stride, scale_add(scaled, old, &state->discrepancy));
        store_elements(previous + at, stride,
                       (elements){vector_select(grows, now.low, old.low),
                                  vector_select(grows, now.high, old.high)});
    }
}

/* product += syndromes * recurrence, modulo x^w. */
static void multiply_polynomials(solver *state, uint8_t *product, const uint8_t *recurrence,
                                 const coset_gf *syndromes, size_t w)
{
    const size_t stride = state->stride;
    for (size_t j = 0; j < w; j++) {
        state->discrepancy = tables_of(state, syndromes[j]);
        for (size_t at = j - j % LANES; at < w; at += LANES) {
            const elements shifted = load_elements(recurrence + at - j, stride);
            const elements sum = load_elements(product + at, stride);
            store_elements(product + at, stride, scale_add(sum, shifted, &state->discrepancy));
        }
    }
}

uint32_t coset_avx2_dags_solve(const coset_field *flat, coset_gf *locator, coset_gf *evaluator,
                               const coset_gf *syndromes, size_t w, void *scratch)
{
    solver *const state = scratch;
    const size_t stride = 2 * (moving_bytes(w) + fixed_bytes(w));
    uint8_t *const residue = (uint8_t *)(state + 1);
    uint8_t *previous_residue = residue + fixed_bytes(w) + 2 * w;
    /* The last vector before the recurrence stays zero. */
    uint8_t *const recurrence = residue + fixed_bytes(w) + moving_bytes(w);
    uint8_t *previous = recurrence + fixed_bytes(w) + 2 * w;

    zero_bytes(scratch, (size_t)coset_avx2_dags_solver_bytes(w));
    list_multiples(state, flat);
    state->stride = stride;
    state->previous_discrepancy = tables_of(state, 1);
    recurrence[0] = previous[0] = 1;
    for (size_t j = 0; j < 2 * w; j++) {
        residue[j] = previous_residue[j] = (uint8_t)syndromes[j];
        residue[j + stride] = previous_residue[j + stride] = (uint8_t)(syndromes[j] >> 8);
    }

    uint32_t length = 0;
    for (size_t step = 0; step < 2 * w; step++) {
        const uint32_t discrepancy = element_at(residue + step, stride);
        const uint32_t grows =
            ~ct_zero_mask(discrepancy) & ~ct_less_mask((uint32_t)step, 2 * length);
        const coset_vector all_grow = vector_of_words(grows);
        const size_t spent = (step + 1) - (step + 1) % LANES;
        state->discrepancy = tables_of(state, discrepancy);
        update(state, residue + spent, --previous_residue + spent, 2 * w - spent, all_grow);
        update(state, recurrence, --previous, min_size(step + 1, w) + 1, all_grow);
        COSET_UNROLL
        for (size_t i = 0; i < NIBBLES; i++) {
            coset_vector *table = &state->previous_discrepancy.nibble[i];
            *table = vector_select(all_grow, state->discrepancy.nibble[i], *table);
        }
        length = ct_select(grows, (uint32_t)step + 1 - length, length);
    }

    uint8_t *const product = residue;
    zero_bytes(product, w);
    zero_bytes(product + stride, w);
    multiply_polynomials(state, product, recurrence, syndromes, w);
    for (size_t j = 0; j < w; j++) {
        locator[w - j] = element_at(recurrence + j, stride);
        evaluator[w - 1 - j] = element_at(product + j, stride);
    }
    locator[0] = element_at(recurrence + w, stride);
    return length;
}

COSET_AVX2_END
