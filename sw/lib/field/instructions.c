#include "field/instructions.h"

#include "common/bytes.h"
#include "common/ct.h"

enum {
    OPERAND_WORDS = 3,
    SUM_WORDS = 6
};

uint32_t coset_small_twin(coset_small_field field, uint32_t a, uint32_t b)
{
    static const struct {
        uint32_t lowest_bits; /* of each element in the word */
        uint16_t tail;        /* the modulus less its leading term */
        uint8_t degree;
    } fields[COSET_SMALL_FIELDS] = {
        {0x01010101, 0x05, 5},   {0x01010101, 0x03, 6}, {0x00010001, 0x6F, 10},
        {0x00010001, 0x941, 12}, {0x00010001, 0x9, 12}, {0x00010001, 0x2D, 16},
        {0x00000001, 0x9, 18},   {0x00000001, 0x9, 20},
    };
    const uint32_t lowest = fields[field].lowest_bits;
    const uint32_t tails = lowest * fields[field].tail;
    const unsigned degree = fields[field].degree;
    const uint32_t highest = lowest << (degree - 1);

    uint32_t product = 0;
    for (unsigned bit = degree; bit-- > 0;) {
        /* (x << degree) - x widens the lowest bit of each element into its mask. */
        const uint32_t carries = ct_opaque((product & highest) >> (degree - 1));
        const uint32_t chosen = ct_opaque((b >> bit) & lowest);
        product = (product & ~highest) << 1;
        product ^= (tails & ((carries << degree) - carries)) ^ (a & ((chosen << degree) - chosen));
    }
    return product;
}

static void multiply_add(coset_wide_state *state)
{
    for (size_t i = 0; i < OPERAND_WORDS; i++) {
        for (size_t j = 0; j < OPERAND_WORDS; j++) {
            for (unsigned bit = 0; bit < 32; bit++) {
                const uint32_t term = state->left[i] & ct_bit_mask(state->right[j], bit);
                state->sum[i + j] ^= term << bit;
                state->sum[i + j + 1] ^= term >> 1 >> (31 - bit);
            }
        }
    }
}

/* Word `wanted` of the sum's low 64 * words - 1 bits, modulo x^(32 * words) + tail. */
static uint32_t reduced_word(const coset_wide_state *state, size_t words, uint32_t tail,
                             size_t wanted)
{
    uint32_t sum[SUM_WORDS];
    copy_bytes(sum, state->sum, sizeof sum);
    sum[2 * words - 1] &= UINT32_MAX >> 1;
    for (size_t high = 2 * words; high-- > words;) {
        for (unsigned bit = 0; tail >> bit != 0; bit++) {
            const uint32_t term = sum[high] & ct_bit_mask(tail, bit);
            sum[high - words] ^= term << bit;
            sum[high - words + 1] ^= term >> 1 >> (31 - bit);
        }
    }
    const uint32_t result = sum[wanted];
    coset_wipe(sum, sizeof sum);
    return result;
}

static uint32_t read_word(const coset_wide_state *state, unsigned op)
{
    if (op - COSET_WIDE_READ < SUM_WORDS) {
        return state->sum[op - COSET_WIDE_READ];
    }
    if (op - COSET_WIDE_READ64 < 2) {
        return reduced_word(state, 2, 0x1B, op - COSET_WIDE_READ64);
    }
    return op - COSET_WIDE_READ96 < 3 ? reduced_word(state, 3, 0x641, op - COSET_WIDE_READ96) : 0;
}

static uint32_t shift_out(coset_wide_state *state)
{
    const uint32_t lowest = state->sum[0];
    for (size_t i = 0; i < SUM_WORDS; i++) {
        state->sum[i] = i + 1 < SUM_WORDS ? state->sum[i + 1] : 0;
    }
    return lowest;
}

uint32_t coset_wide_twin(coset_wide_state *state, unsigned op, uint32_t a, uint32_t b)
{
    switch (op) {
    case COSET_WIDE_CLEAR:
        coset_wipe(state, sizeof *state);
        return 0;
    case COSET_WIDE_LOAD_LEFT:
        state->left[0] = a;
        state->left[1] = b;
        return 0;
    case COSET_WIDE_LOAD_TOPS:
        state->left[2] = a;
        state->right[2] = b;
        return 0;
    case COSET_WIDE_MULTIPLY:
    case COSET_WIDE_MULTIPLY_ADD:
        if (op == COSET_WIDE_MULTIPLY) {
            zero_bytes(state->sum, sizeof state->sum);
        }
        state->right[0] = a;
        state->right[1] = b;
        multiply_add(state);
        return 0;
    case COSET_WIDE_SHIFT_OUT:
        return shift_out(state);
    default:
        return read_word(state, op);
    }
}
