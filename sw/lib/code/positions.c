#include "code/positions.h"

#include "common/bytes.h"
#include "common/ct.h"

/* The high half of word * range, in products that no target leaves to a library routine. */
static uint16_t scale(const uint8_t *word, uint16_t range)
{
    const uint32_t low = (uint32_t)load_le16(word) * range;
    return (uint16_t)(((uint32_t)load_le16(word + 2) * range + (low >> 16)) >> 16);
}

/* As many positions as a register holds. */
typedef size_t __attribute__((may_alias)) packed_positions;

enum {
    PACKED = sizeof(size_t) / sizeof(uint16_t),
    STEP = 4 * PACKED
};

/* Gives all ones if `position` is none of those from `next` to `end`. Adding 2^15 - 1 to a
 * difference carries into its top bit unless it is zero. */
static uint32_t is_absent(uint16_t position, const uint16_t *next, const uint16_t *end)
{
    const size_t ones = SIZE_MAX / UINT16_MAX;
    const size_t copies = position * ones;
    const size_t carry = INT16_MAX * ones;
    size_t differs = SIZE_MAX;
    for (; next != end && (uintptr_t)next % sizeof(size_t) != 0; next++) {
        differs &= ((size_t)(*next ^ position) + INT16_MAX) | ~(size_t)UINT16_MAX;
    }
    for (; end - next >= STEP; next += STEP) {
        COSET_UNROLL
        for (unsigned i = 0; i < STEP / PACKED; i++) {
            differs &= (((const packed_positions *)next)[i] ^ copies) + carry;
        }
    }
    COSET_UNROLL
    for (unsigned half = PACKED / 2; half > 0; half /= 2) {
        differs &= differs >> 16 * half;
    }
    for (; next != end; next++) {
        differs &= (size_t)(*next ^ position) + INT16_MAX;
    }
    return ct_bit_mask((uint16_t)differs, 15);
}

/* Going backwards, a position that a later one has taken stands for its own index. That gives the
 * set that the swaps would, with no array to address by a secret. */
void coset_draw_positions(uint16_t *positions, uint16_t count, uint16_t n, const uint8_t *noise)
{
    for (uint16_t i = count; i-- > 0;) {
        const uint8_t *word = noise + (size_t)COSET_POSITION_NOISE_BYTES * i;
        const uint16_t drawn = (uint16_t)(i + scale(word, (uint16_t)(n - i)));
        const uint32_t is_free = is_absent(drawn, positions + i + 1, positions + count);
        positions[i] = (uint16_t)ct_select(is_free, drawn, i);
    }
}
