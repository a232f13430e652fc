/* Codewords from the public key, and errors from noise. */
#include "code/dags_vector.h"
#include "code/positions.h"
#include "common/ct.h"

enum {
    COLUMNS = 4,
    LIMBS = 4,
    DIGITS = 2 * LIMBS /* one for each byte of a fraction */
};

uint32_t coset_dags_encode_bytes(const coset_dags_code *code)
{
    return (uint32_t)((COLUMNS * sizeof(coset_dyadic_entry) + 1) * dags_s(code));
}

int coset_dags_encode(const coset_context *context, const coset_dags_code *code,
                      coset_input *public_key, const uint8_t *message, uint8_t *word)
{
    const size_t s = dags_s(code);
    const size_t message_blocks = dags_blocks(code) - dags_rows(code);
    coset_dyadic_entry *const parity = context->workspace;
    coset_dyadic_entry *const blocks = parity + s;
    coset_dyadic_entry *const column = blocks + s;
    coset_dyadic_entry *const scratch = column + s;
    uint8_t *const block = (uint8_t *)(scratch + s);

    zero_bytes(parity, s * sizeof *parity);
    coset_dyadic_unpack(code, blocks, message, message_blocks);
    for (size_t index = 0; index < message_blocks; index++) {
        const uint8_t *packed = coset_input_take(public_key, (uint8_t *)scratch,
                                                 dags_packed_bytes(code, dags_rows(code) * s));
        if (packed == NULL) {
            return COSET_ERROR_STREAM;
        }
        coset_dyadic_unpack(code, column, packed, dags_rows(code));
        for (size_t i = 0; i < s; i++) {
            block[i] = blocks[i].symbol[index];
        }
        context->backend->dags->dyadic_mul_add(&code->base, parity, column, block, s, scratch);
    }
    const size_t message_bytes = dags_packed_bytes(code, message_blocks * s);
    copy_bytes(word, message, message_bytes);
    coset_dyadic_pack(code, word + message_bytes, parity);
    return COSET_OK;
}

uint32_t coset_dags_sample_bytes(const coset_dags_code *code)
{
    return (uint32_t)(code->n / 8U + dags_radius(code) * sizeof(uint16_t));
}

/* Adds 1 to the first digits, in base q - 1, of a fraction of 64 bits. Keeps those `chosen`. */
static void draw_values(uint8_t values[DIGITS], const uint8_t *fraction, unsigned m,
                        uint32_t chosen)
{
    const uint16_t base = (uint16_t)((1U << m) - 1);
    uint16_t limbs[LIMBS];
    COSET_UNROLL
    for (size_t j = 0; j < LIMBS; j++) {
        limbs[j] = load_le16(fraction + 2 * j);
    }
    for (unsigned i = 0; i < DIGITS; i++, chosen >>= 1) {
        uint32_t carry = 0;
        COSET_UNROLL
        for (size_t j = 0; j < LIMBS; j++) {
            carry += (uint32_t)limbs[j] * base;
            limbs[j] = (uint16_t)carry;
            carry >>= 16;
        }
        values[i] = (uint8_t)((carry + 1) & ct_bit_mask(chosen, 0));
    }
}

/* Every position draws a value, which is cheaper than moving w values to secret places. */
void coset_dags_sample(const coset_dags_kernels *kernels, const coset_dags_code *code,
                       const uint8_t *noise, uint8_t *error, void *scratch)
{
    const size_t w = dags_radius(code);
    const unsigned m = code->base.m;
    const uint8_t *const chosen = scratch;
    uint16_t *const positions = (uint16_t *)scratch + code->n / 16U;
    coset_draw_positions(positions, (uint16_t)w, code->n, noise);
    kernels->binary->scatter(scratch, code->n / 32U, positions, w);
    const uint8_t *const fractions = noise + COSET_POSITION_NOISE_BYTES * w;
    for (size_t i = 0; i < code->n / (size_t)DIGITS; i++) {
        uint8_t values[DIGITS];
        draw_values(values, fractions + DIGITS * i, m, chosen[i]);
        coset_dags_pack(error + m * i, values, 1, DIGITS, m);
    }
}
