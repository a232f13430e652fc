#include "code/loidreau.h"

#include "code/gabidulin.h"
#include "common/observer.h"

uint32_t coset_loidreau_scratch_bytes(const coset_loidreau_code *code, coset_operation operation)
{
    const uint32_t n = code->n;
    const uint32_t sampling = 3U * code->t;
    switch (operation) {
    case COSET_KEYGEN:
        return loidreau_bytes(code, n * n) + coset_loidreau_secrets_bytes(code);
    case COSET_KEY_LOAD:
        return coset_loidreau_secrets_bytes(code);
    case COSET_ENCAP:
        return loidreau_bytes(code, max_u32(code->k, sampling));
    default: {
        const uint32_t decoding = n + (uint32_t)coset_gabidulin_scratch_elements(code->n, code->k);
        return loidreau_bytes(code, max_u32(decoding, sampling));
    }
    }
}

int coset_loidreau_encode(const coset_context *context, const coset_loidreau_code *code,
                          coset_input *public_key, const coset_limb *message, coset_limb *word)
{
    const coset_rank_field field = loidreau_field(context->backend, code);
    const size_t row_bytes = rank_bytes(&field, code->k);
    int status = COSET_OK;
    copy_bytes(word, message, row_bytes);
    for (size_t i = code->k; i < code->n; i++) {
        const void *row = coset_input_take(public_key, context->workspace, row_bytes);
        if (row == NULL) {
            status = COSET_ERROR_STREAM;
            break;
        }
        if (!is_word_aligned(row)) {
            copy_bytes(context->workspace, row, row_bytes);
            row = context->workspace;
        }
        rank_add_product(&field, word + i * field.limbs, row, message, 1, code->k);
    }
    field.kernels->wipe();
    return status;
}

/* Drawing again would take a time that depends on the message, so the rare dependent rows are
 * repaired instead. */
static void make_independent(size_t limbs, coset_limb *rows, size_t count, coset_limb *scratch)
{
    copy_bytes(scratch, rows, count * limbs * sizeof *rows);
    const uint32_t dependent = coset_rank_dependent_mask(limbs, scratch, count);
    coset_rank_set_identity_if(limbs, rows, count, dependent);
}

void coset_loidreau_sample(const coset_loidreau_code *code, const uint8_t *noise, coset_limb *error,
                           coset_limb *scratch)
{
    const size_t limbs = code->m / 32U;
    const size_t n = code->n;
    const size_t t = code->t;
    coset_limb *values = scratch;
    coset_limb *places = values + t * limbs;
    coset_limb *const spare = places + t * limbs;
    copy_bytes(scratch, noise, COSET_LOIDREAU_NOISE_BYTES((size_t)code->m, t));
    coset_rank_cut_rows(limbs, places, t, n);
    make_independent(limbs, values, t, spare);
    make_independent(limbs, places, t, spare);
    for (; places != spare; values += limbs, places += limbs) {
        for (size_t j = 0; j < n; j++) {
            rank_add_if(limbs, error + j * limbs, values, rank_bit_mask(places, j));
        }
    }
}

/* Adding the codeword that begins as the word does leaves the same error, on a word that begins
 * with k zeros. The message of that word is the first part of the error. */
void coset_loidreau_decode(const coset_context *context, const coset_loidreau_code *code,
                           const coset_limb *key, const coset_limb *word, coset_limb *error)
{
    const coset_rank_field field = loidreau_field(context->backend, code);
    const size_t limbs = field.limbs;
    const size_t n = code->n;
    const size_t k = code->k;
    const coset_limb *const redundancy = key;
    const coset_limb *const to_message = redundancy + (n - k) * k * limbs;
    const coset_limb *const to_spectrum = to_message + k * k * limbs;
    coset_limb *const checks = error + k * limbs;
    coset_limb *const spectrum = context->workspace;

    coset_notify(&context->observer, "syndrome");
    copy_bytes(checks, word + k * limbs, rank_bytes(&field, n - k));
    rank_add_product(&field, checks, redundancy, word, n - k, k);
    zero_bytes(spectrum, rank_bytes(&field, n));
    rank_add_product(&field, spectrum, to_spectrum, checks, n, n - k);

    coset_gabidulin_correct(&field, n, k, spectrum, spectrum + n * limbs, &context->observer);

    coset_notify(&context->observer, "re-encode");
    rank_add_product(&field, error, to_message, spectrum + (n - k) * limbs, k, k);
    rank_add_product(&field, checks, redundancy, error, n - k, k);
    field.kernels->wipe();
}
