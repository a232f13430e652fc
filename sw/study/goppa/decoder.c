#include "decoder.h"

#include "code/goppa_key.h"
#include "common/ct.h"
#include "common/observer.h"
#include "patterson.h"

typedef struct {
    study_patterson ring;
    coset_gf *support;   /* of which the first n count */
    uint16_t *positions; /* of each element in the support, or n or more */
} expanded_key;

static uint32_t key_bytes(const coset_goppa_code *code)
{
    const uint32_t elements =
        2U * code->t + 1 + (uint32_t)goppa_points(code) + (UINT32_C(1) << code->m);
    return elements * (uint32_t)sizeof(coset_gf);
}

static uint32_t scratch_bytes(const coset_goppa_code *code)
{
    return STUDY_PATTERSON_ROWS * (code->t + 1U) * (uint32_t)sizeof(coset_gf);
}

static expanded_key lay_out(const study_finder *finder, coset_gf *memory, void *scratch)
{
    const int t = (int)finder->code->t;
    expanded_key key = {.ring = {&finder->field, {memory, t}, memory + t + 1, scratch}};
    key.support = key.ring.root_of_y + t;
    key.positions = key.support + goppa_points(finder->code);
    return key;
}

static int load(const coset_goppa_code *code, void *memory, const uint8_t *goppa,
                const uint8_t *control, void *scratch, const coset_observer *observer)
{
    const study_finder *finder = observer->user;
    const expanded_key key = lay_out(finder, memory, scratch);
    coset_notify(observer, "expand key");
    goppa_read_monic(code, key.ring.goppa.at, goppa);
    study_patterson_prepare(&key.ring);
    coset_goppa_read_support(code, key.support, control);
    for (size_t x = 0; x <= finder->field.order; x++) {
        key.positions[x] = code->n;
    }
    for (uint16_t j = 0; j < code->n; j++) {
        key.positions[key.support[j]] = j;
    }
    coset_wipe(scratch, (size_t)scratch_bytes(code));
    return COSET_OK;
}

/* The sum of 1 / (Y - alpha) modulo g over the word's ones. Each is g / (Y - alpha) / g(alpha). */
static void find_syndrome(const expanded_key *key, const uint8_t *word, size_t word_bits,
                          coset_gf *syndrome)
{
    const study_patterson *ring = &key->ring;
    const int t = ring->goppa.degree;
    zero_elements(syndrome, t + 1);
    for (size_t j = 0; j < word_bits; j++) {
        if (word[j / 8] >> j % 8 & 1) {
            const coset_gf value =
                study_divide_linear(ring->field, ring->scratch, ring->goppa, key->support[j]);
            study_add_scaled(ring->field, syndrome, ring->scratch, t,
                             log_of_inverse(ring->field, value));
        }
    }
}

/* Sets a bit for each of t roots, so that a short list, filled up, takes as long as a whole one.
 * Gives all ones if the list was whole and lay within the support. */
static uint32_t mark_errors(const study_finder *finder, const expanded_key *key, uint8_t *error)
{
    const coset_goppa_code *code = finder->code;
    uint32_t is_whole = ct_equal_mask(finder->count, code->t);
    for (unsigned i = 0; i < code->t; i++) {
        const coset_gf root = (coset_gf)(finder->roots[i] & ct_less_mask(i, finder->count));
        const uint32_t is_inside = ct_less_mask(key->positions[root], code->n);
        const size_t position = (size_t)(key->positions[root] & is_inside);
        error[position / 8] = (uint8_t)(error[position / 8] | 1U << position % 8);
        is_whole &= is_inside;
    }
    return is_whole;
}

/* Without the countermeasures, it gives up as soon as it knows that the weight is not t. */
static int find_error(study_finder *finder, const expanded_key *key, uint32_t *error,
                      uint32_t *decoded, const coset_observer *observer)
{
    const coset_goppa_code *code = finder->code;
    const bool is_protected = (finder->method.switches & STUDY_UNPROTECTED) == 0;
    coset_notify(observer, "key equation");
    const bool is_exact = study_patterson_locator(&key->ring, finder->polynomial, is_protected);
    if (!is_protected && finder->polynomial[code->t] == 0) {
        return COSET_OK;
    }
    coset_notify(observer, "roots");
    finder->support = finder->method.switches & STUDY_SUPPORT_ORDER ? key->support : NULL;
    const int status = study_find_roots(finder);
    if (status != COSET_OK) {
        return status;
    }
    coset_notify(observer, "error positions");
    study_list_roots(finder);
    if (is_protected || finder->count == code->t) {
        *decoded = mark_errors(finder, key, (uint8_t *)error) & ~ct_zero_mask(is_exact);
    }
    return COSET_OK;
}

static int decode(const coset_goppa_code *code, const void *memory, const uint8_t *word,
                  uint16_t word_bits, const uint32_t *fallback, uint32_t *error, uint32_t *decoded,
                  void *scratch, const coset_observer *observer)
{
    study_finder *finder = observer->user;
    const expanded_key key = lay_out(finder, (coset_gf *)memory, scratch);
    const size_t words = words_for_bits(code->n);
    *decoded = 0;
    zero_bytes(error, words * sizeof *error);
    coset_notify(observer, "syndrome");
    find_syndrome(&key, word, word_bits, finder->polynomial);
    const int status = find_error(finder, &key, error, decoded, observer);
    for (size_t i = 0; i < words; i++) {
        error[i] = ct_select(*decoded, error[i], fallback[i]);
    }
    coset_wipe(scratch, (size_t)scratch_bytes(code));
    return status;
}

const coset_goppa_kernels study_patterson_kernels = {
    .key_bytes = key_bytes,
    .load_scratch_bytes = scratch_bytes,
    .decode_scratch_bytes = scratch_bytes,
    .load = load,
    .decode = decode,
};
