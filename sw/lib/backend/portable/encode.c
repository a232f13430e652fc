/* The operand is four copies of the vector, each starting one byte later. Whatever a row's
 * address, one of them lines up with the row's aligned words. */
#include "backend/encode_kernels.h"
#include "common/bytes.h"
#include "common/ct.h"

enum {
    WORD_BYTES = sizeof(uint32_t),
    WORDS_PER_STEP = 8
};

/* 1 << (position % 32), without a shift by a secret distance. */
static uint32_t bit_in_word(uint32_t position)
{
    uint32_t bit = 1;
    COSET_UNROLL
    for (unsigned i = 0; i < 5; i++) {
        bit = ct_select(ct_bit_mask(position, i), bit << (1U << i), bit);
    }
    return bit;
}

static uint32_t scatter(uint32_t *error, size_t words, const uint16_t *positions, size_t count)
{
    uint32_t weight = 0;
    zero_bytes(error, words * sizeof *error);
    for (size_t i = 0; i < count; i++) {
        const uint32_t bit = bit_in_word(positions[i]);
        const uint32_t target = (uint32_t)positions[i] >> 5;
        for (size_t j = 0; j < words; j++) {
            error[j] |= bit & ct_less_mask(ct_opaque(target) ^ (uint32_t)j, 1);
        }
    }
    for (size_t j = 0; j < words; j++) {
        weight += ct_weight(error[j]);
    }
    return ct_equal_mask(weight, (uint32_t)count);
}

static uint32_t operand_bytes(size_t bits)
{
    return (uint32_t)(WORD_BYTES * words_for_bits(bits) * sizeof(uint32_t));
}

/* The 32 bits from `first` on, with zeros from `end` on. */
static uint32_t word_at(const uint32_t *vector, size_t first, size_t end)
{
    if (first >= end) {
        return 0;
    }
    uint32_t word = vector[first / 32] >> first % 32;
    if (first % 32 != 0 && first / 32 + 1 < words_for_bits(end)) {
        word |= vector[first / 32 + 1] << (32 - first % 32);
    }
    return end - first < 32 ? word & (((uint32_t)1 << (end - first)) - 1) : word;
}

static void prepare(void *operand, const uint32_t *vector, size_t first_bit, size_t bits)
{
    uint32_t *next = operand;
    for (size_t skipped = 0; skipped < WORD_BYTES; skipped++) {
        for (size_t i = 0; i < words_for_bits(bits); i++) {
            *next++ = word_at(vector, first_bit + 8 * skipped + 32 * i, first_bit + bits);
        }
    }
}

static uint32_t and_words(const coset_raw_word *row, const uint32_t *vector, size_t words)
{
    uint32_t sum = 0;
    for (; words >= WORDS_PER_STEP; words -= WORDS_PER_STEP) {
        /* Loading ahead of use spares an in-order pipeline its stalls. */
        uint32_t left[WORDS_PER_STEP];
        uint32_t right[WORDS_PER_STEP];
        COSET_UNROLL
        for (unsigned i = 0; i < WORDS_PER_STEP; i++) {
            left[i] = *row++;
            right[i] = *vector++;
        }
        COSET_UNROLL
        for (unsigned i = 0; i < WORDS_PER_STEP; i++) {
            sum ^= left[i] & right[i];
        }
    }
    for (size_t i = 0; i < words; i++) {
        sum ^= row[i] & vector[i];
    }
    return sum;
}

static uint32_t and_bytes(const uint8_t *row, const uint8_t *vector, size_t first, size_t end)
{
    uint32_t sum = 0;
    for (size_t i = first; i < end; i++) {
        sum ^= (uint32_t)(row[i] & vector[i]);
    }
    return sum;
}

static void multiply(uint8_t *sums, const uint8_t *rows, size_t count, const void *operand,
                     size_t bits)
{
    const size_t row_bytes = bytes_for_bits(bits);
    for (size_t i = 0; i < count; i++, rows += row_bytes) {
        const size_t head = min_size(row_bytes, (0 - (uintptr_t)rows) % WORD_BYTES);
        const size_t words = (row_bytes - head) / WORD_BYTES;
        const uint32_t *lined_up = (const uint32_t *)operand + head * words_for_bits(bits);
        const uint32_t sum = and_bytes(rows, operand, 0, head) ^
                             and_words((const coset_raw_word *)(rows + head), lined_up, words) ^
                             and_bytes(rows, operand, head + words * WORD_BYTES, row_bytes);
        sums[i / 8] ^= (uint8_t)(ct_parity(sum) << i % 8);
    }
}

const coset_encode_kernels coset_portable_encode = {
    .scatter = scatter,
    .operand_bytes = operand_bytes,
    .prepare = prepare,
    .multiply = multiply,
};
