#include "code/positions.h"

#include "common/bytes.h"
#include "common/ct.h"

/* The high half of word * range, in products that no target leaves to a library routine. */
static uint16_t scale(const uint8_t *word, uint16_t range)
{
    const uint32_t low = (uint32_t)load_le16(word) * range;
    return (uint16_t)(((uint32_t)load_le16(word + 2) * range + (low >> 16)) >> 16);
}

/* A fixed count, which compilers turn into vector instructions. */
enum {
    BLOCK = 16
};

static COSET_ALWAYS_INLINE uint16_t equal_in_top_bit(uint16_t a, uint16_t b)
{
    return (uint16_t)((a ^ b) - 1);
}

/* Going backwards, a position that a later one has taken stands for its own index. That gives the
 * set that the swaps would, with no array to address by a secret. */
void coset_draw_positions(uint16_t *positions, uint16_t count, uint16_t n, const uint8_t *noise)
{
    for (uint16_t i = count; i-- > 0;) {
        const uint8_t *word = noise + (size_t)COSET_POSITION_NOISE_BYTES * i;
        const uint16_t drawn = (uint16_t)(i + scale(word, (uint16_t)(n - i)));
        const uint16_t *later = positions + i + 1;
        const uint16_t *const end = positions + count;
        uint16_t taken = 0;
        for (; end - later >= BLOCK; later += BLOCK) {
            for (unsigned j = 0; j < BLOCK; j++) {
                taken |= equal_in_top_bit(later[j], drawn);
            }
        }
        for (; later != end; later++) {
            taken |= equal_in_top_bit(*later, drawn);
        }
        positions[i] = (uint16_t)ct_select(ct_bit_mask(taken, 15), i, drawn);
    }
}
