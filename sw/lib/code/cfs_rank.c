/* Binomials are kept as falling factorials, so that every factor and divisor is below 2^24. */
#include "code/cfs_rank.h"

#include "common/bytes.h"

static void trim(coset_cfs_number *number)
{
    while (number->length > 0 && number->byte[number->length - 1] == 0) {
        number->length--;
    }
}

static uint8_t byte_at(const coset_cfs_number *number, size_t i)
{
    return i < number->length ? number->byte[i] : 0;
}

static void multiply(coset_cfs_number *number, uint32_t factor)
{
    const size_t length = number->length;
    uint32_t carry = 0;
    size_t i = 0;
    for (; i < length; i++, carry >>= 8) {
        carry += number->byte[i] * factor;
        number->byte[i] = (uint8_t)carry;
    }
    for (; carry != 0; i++, carry >>= 8) {
        number->byte[i] = (uint8_t)carry;
    }
    number->length = factor != 0 ? i : 0;
}

static void divide(coset_cfs_number *number, uint32_t divisor)
{
    uint32_t rest = 0;
    for (size_t i = number->length; i-- > 0;) {
        rest = rest << 8 | number->byte[i];
        number->byte[i] = (uint8_t)(rest / divisor);
        rest -= number->byte[i] * divisor;
    }
    trim(number);
}

/* `sign` is 1 or -1, and the result is not negative. */
static void add(coset_cfs_number *sum, int sign, const coset_cfs_number *addend)
{
    const size_t length = max_size(sum->length, addend->length) + 1;
    int carry = 0;
    for (size_t i = 0; i < length; i++) {
        carry += byte_at(sum, i) + sign * byte_at(addend, i);
        sum->byte[i] = (uint8_t)carry;
        carry = (carry - sum->byte[i]) / 256;
    }
    sum->length = length;
    trim(sum);
}

static bool exceeds(const coset_cfs_number *a, const coset_cfs_number *b)
{
    size_t i = max_size(a->length, b->length);
    while (i > 1 && byte_at(a, i - 1) == byte_at(b, i - 1)) {
        i--;
    }
    return i > 0 && byte_at(a, i - 1) > byte_at(b, i - 1);
}

/* By top (top - 1) ..., which has `count` factors. */
static void multiply_falling(coset_cfs_number *number, uint32_t top, unsigned count)
{
    for (unsigned i = 0; i < count && number->length > 0; i++) {
        multiply(number, top - i);
    }
}

static void divide_falling(coset_cfs_number *number, uint32_t top, unsigned count)
{
    for (unsigned i = 0; i < count;) {
        uint32_t divisor = top - i++;
        while (i < count && divisor < UINT32_C(0xFFFFFF) / top) {
            divisor *= top - i++;
        }
        divide(number, divisor);
    }
}

static void set_falling(coset_cfs_number *number, uint32_t top, unsigned count)
{
    number->length = 1;
    number->byte[0] = 1;
    multiply_falling(number, top, count);
}

void coset_cfs_number_load(coset_cfs_number *number, const uint8_t *bytes, size_t length)
{
    copy_bytes(number->byte, bytes, length);
    number->length = length;
    trim(number);
}

void coset_cfs_push_word(coset_cfs_number *number, unsigned m, unsigned w,
                         const uint32_t *positions)
{
    coset_cfs_number rank = {0}; /* of the first j positions, times j! */
    coset_cfs_number term;
    for (unsigned j = 1; j <= w; j++) {
        multiply(&rank, j);
        set_falling(&term, positions[j - 1], j);
        add(&rank, 1, &term);
    }
    multiply_falling(number, UINT32_C(1) << m, w);
    add(number, 1, &rank);
    divide_falling(number, w, w);
}

void coset_cfs_pop_word(coset_cfs_number *number, unsigned m, unsigned w, uint32_t *positions)
{
    multiply_falling(number, w, w);
    coset_cfs_number rank = *number; /* in the end, of the first j positions, times j! */
    divide_falling(number, UINT32_C(1) << m, w);
    coset_cfs_number term = *number;
    multiply_falling(&term, UINT32_C(1) << m, w);
    add(&rank, -1, &term);
    for (unsigned j = w; j > 0; j--) {
        uint32_t position = 0;
        for (uint32_t bit = UINT32_C(1) << (m - 1); bit != 0; bit >>= 1) {
            set_falling(&term, position | bit, j);
            position |= exceeds(&term, &rank) ? 0 : bit;
        }
        positions[j - 1] = position;
        set_falling(&term, position, j);
        add(&rank, -1, &term);
        divide(&rank, j);
    }
}
