/* Goppa decoding as in McBits: the Benes network moves a word from the secret support's order
 * to the field's, where syndromes and roots are additive FFTs. */
#include "backend/portable/benes.h"
#include "backend/portable/berlekamp_massey.h"
#include "backend/portable/fft.h"
#include "code/goppa_sizes.h"
#include "common/ct.h"
#include "common/observer.h"
#include "common/wipe.h"

typedef struct {
    coset_fft_plan plan;
    coset_slice weights[]; /* 1 / g^2 at every point; the control bits follow */
} expanded_key;

typedef struct {
    coset_slice *values;
    uint32_t *bits; /* one for every point */
    coset_gf *syndrome;
    coset_gf *polynomial;
} scratch_layout;

static size_t point_slices(const coset_goppa_code *code)
{
    return goppa_points(code) / COSET_LANES;
}

/* Enough for the FFTs, and so for Berlekamp-Massey too. */
static size_t value_slices(const coset_goppa_code *code)
{
    return max_size(point_slices(code), 2 * (size_t)code->t + 1);
}

static uint32_t key_bytes(const coset_goppa_code *code)
{
    return (uint32_t)(sizeof(expanded_key) + point_slices(code) * sizeof(coset_slice) +
                      COSET_CONTROL_BYTES(code->support_bits));
}

static uint32_t scratch_bytes(const coset_goppa_code *code)
{
    return (uint32_t)(value_slices(code) * sizeof(coset_slice) +
                      point_slices(code) * sizeof(uint32_t) +
                      (3 * (size_t)code->t + 1) * sizeof(coset_gf));
}

static scratch_layout lay_out(const coset_goppa_code *code, void *scratch)
{
    scratch_layout layout = {.values = scratch};
    layout.bits = (uint32_t *)(layout.values + value_slices(code));
    layout.syndrome = (coset_gf *)(layout.bits + point_slices(code));
    layout.polynomial = layout.syndrome + 2 * (size_t)code->t;
    return layout;
}

static void permute(const coset_goppa_code *code, const expanded_key *key, uint32_t *bits,
                    coset_benes_direction direction)
{
    const uint32_t *control = (const uint32_t *)(key->weights + point_slices(code));
    coset_benes_apply(bits, control, code->support_bits, direction);
}

static COSET_NOINLINE void expand(const coset_goppa_code *code, expanded_key *key,
                                  const uint8_t *goppa, const scratch_layout *work)
{
    const coset_field field = goppa_field(code);
    coset_fft_plan_init(&key->plan, field, code->support_bits, COSET_POINTS_REVERSED);
    goppa_read_monic(code, work->polynomial, goppa);
    coset_fft_evaluate(&key->plan, work->values, work->polynomial, code->t + 1U);
    for (size_t i = 0; i < point_slices(code); i++) {
        coset_slice_mul(&work->values[i], &work->values[i], &work->values[i], &field);
    }
    coset_slice_invert(key->weights, work->values, point_slices(code), &field);
}

static int load(const coset_goppa_code *code, void *key, const uint8_t *goppa,
                const uint8_t *control, void *scratch, const coset_observer *observer)
{
    expanded_key *expanded = key;
    const scratch_layout work = lay_out(code, scratch);
    coset_notify(observer, "expand key");
    expand(code, expanded, goppa, &work);
    copy_bytes(expanded->weights + point_slices(code), control,
               COSET_CONTROL_BYTES(code->support_bits));
    coset_wipe(scratch, scratch_bytes(code));
    coset_wipe_stack();
    return COSET_OK;
}

static void clear_from(uint32_t *bits, size_t words, size_t first_bit)
{
    for (size_t i = first_bit / 32; i < words; i++) {
        bits[i] &= i == first_bit / 32 ? ((uint32_t)1 << first_bit % 32) - 1 : 0;
    }
}

/* The 2t moments, for g^2, of the sum of `word` and `error`. `error` may be NULL. */
static void find_moments(const coset_goppa_code *code, const expanded_key *key, const uint8_t *word,
                         size_t word_bits, const uint32_t *error, const scratch_layout *work)
{
    copy_bytes(work->bits, word, bytes_for_bits(word_bits));
    clear_from(work->bits, point_slices(code), word_bits);
    for (size_t i = 0; error != NULL && i < words_for_bits(code->n); i++) {
        work->bits[i] ^= error[i];
    }
    permute(code, key, work->bits, COSET_BENES_SCATTER);
    for (size_t i = 0; i < point_slices(code); i++) {
        coset_slice_select(&work->values[i], work->bits[i], &key->weights[i], &coset_slice_zero);
    }
    coset_fft_moments(&key->plan, work->syndrome, work->values, 2 * (size_t)code->t);
}

/* Marks the positions where the locator vanishes, and counts them. */
static uint32_t find_roots(const coset_goppa_code *code, const expanded_key *key, uint32_t *error,
                           const scratch_layout *work)
{
    uint32_t weight = 0;
    coset_fft_evaluate(&key->plan, work->values, work->polynomial, code->t + 1U);
    for (size_t i = 0; i < point_slices(code); i++) {
        work->bits[i] = ~coset_slice_nonzero_lanes(&work->values[i]);
    }
    permute(code, key, work->bits, COSET_BENES_GATHER);
    clear_from(work->bits, point_slices(code), code->n);
    for (size_t i = 0; i < words_for_bits(code->n); i++) {
        error[i] = work->bits[i];
        weight += ct_weight(error[i]);
    }
    return weight;
}

/* Gives all ones if `error` has weight t and takes `word` into the code. */
static COSET_NOINLINE uint32_t find_error(const coset_goppa_code *code, const expanded_key *key,
                                          const uint8_t *word, size_t word_bits, uint32_t *error,
                                          const scratch_layout *work,
                                          const coset_observer *observer)
{
    coset_notify(observer, "syndrome");
    find_moments(code, key, word, word_bits, NULL, work);
    coset_fft_moments_to_power_sums(&key->plan, work->syndrome, 2 * (size_t)code->t);

    coset_notify(observer, "key equation");
    coset_berlekamp_massey(&key->plan.field, work->polynomial, work->syndrome, code->t,
                           work->values);

    coset_notify(observer, "roots");
    uint32_t mismatch = find_roots(code, key, error, work) ^ code->t;

    coset_notify(observer, "re-encryption");
    find_moments(code, key, word, word_bits, error, work);
    for (size_t i = 0; i < 2 * (size_t)code->t; i++) {
        mismatch |= work->syndrome[i];
    }
    return ct_zero_mask(mismatch);
}

static int decode(const coset_goppa_code *code, const void *key, const uint8_t *word,
                  uint16_t word_bits, const uint32_t *fallback, uint32_t *error, uint32_t *decoded,
                  void *scratch, const coset_observer *observer)
{
    const scratch_layout work = lay_out(code, scratch);
    *decoded = find_error(code, key, word, word_bits, error, &work, observer);
    for (size_t i = 0; i < words_for_bits(code->n); i++) {
        error[i] = ct_select(*decoded, error[i], fallback[i]);
    }
    coset_wipe(scratch, scratch_bytes(code));
    coset_wipe_stack();
    return COSET_OK;
}

const coset_goppa_kernels coset_portable_goppa = {
    .key_bytes = key_bytes,
    .load_scratch_bytes = scratch_bytes,
    .decode_scratch_bytes = scratch_bytes,
    .load = load,
    .decode = decode,
    .roots = COSET_IF(GOPPA, &coset_portable_roots),
};
