#include "backend/stern_kernels.h"
#include "common/ct.h"

enum {
    ROW_WORDS = 4,
    ROW_INDEX_BITS = 7,
    SCRUBBED_WORDS = 16 * sizeof(void *)
};

/* A comb: adds `secret` at each word of `known` that has one bit set, then shifts the sum. */
static void multiply(coset_raw_word *product, const coset_raw_word *secret,
                     const coset_raw_word *known, size_t words)
{
    const coset_raw_word *const end = secret + words;
    zero_bytes(product, 2 * words * sizeof *product);
    for (uint32_t tooth = UINT32_C(1) << 31; tooth != 0; tooth >>= 1) {
        uint8_t carry = 0;
        for (coset_raw_word *word = product; word != product + 2 * words; word++) {
            const uint32_t value = *word;
            *word = value << 1 | carry;
            carry = (uint8_t)(value >> 24) >> 7;
        }
        for (size_t at = 0; at < words; at++) {
            if (known[at] & tooth) {
                coset_raw_word *sum = product + at;
                for (const coset_raw_word *term = secret; term != end; term += 2, sum += 2) {
                    const uint32_t pair[] = {sum[0] ^ term[0], sum[1] ^ term[1]};
                    sum[0] = pair[0];
                    sum[1] = pair[1];
                }
            }
        }
    }
}

/* Reads and writes all `rows` rows, to put `value` (a mask) at `position`. Gives a word that is
 * non-zero if that changed the bit. */
static COSET_ALWAYS_INLINE uint32_t put_bit(coset_raw_word *bits, unsigned rows, uint16_t position,
                                            uint32_t value)
{
    const uint32_t in_word = (ct_bit_mask(position, 0) ^ UINT32_C(0x55555555)) &
                             (ct_bit_mask(position, 1) ^ UINT32_C(0x33333333)) &
                             (ct_bit_mask(position, 2) ^ UINT32_C(0x0F0F0F0F)) &
                             (ct_bit_mask(position, 3) ^ UINT32_C(0x00FF00FF)) &
                             (ct_bit_mask(position, 4) ^ UINT32_C(0x0000FFFF));
    const uint32_t odd = ct_bit_mask(position, 5);
    const uint32_t upper = in_word & ct_bit_mask(position, 6);
    const uint32_t lower = in_word ^ upper;
    const uint32_t in_row[ROW_WORDS] = {lower & ~odd, lower & odd, upper & ~odd, upper & odd};
    const uint32_t chosen_row = position >> ROW_INDEX_BITS;
    uint32_t changed = 0;
    for (unsigned row = 0; row < rows; row++, bits += ROW_WORDS) {
        const uint32_t here = ct_less_mask(chosen_row ^ row, 1);
        uint32_t held[ROW_WORDS];
        COSET_UNROLL
        for (unsigned i = 0; i < ROW_WORDS; i++) {
            held[i] = bits[i];
        }
        COSET_UNROLL
        for (unsigned i = 0; i < ROW_WORDS; i++) {
            const uint32_t change = (held[i] ^ value) & (in_row[i] & here);
            bits[i] = held[i] ^ change;
            changed |= change;
        }
    }
    return changed;
}

void coset_portable_shuffle(coset_raw_word *bits, const uint16_t *partners, size_t count, bool undo)
{
    const size_t stride = undo ? SIZE_MAX : 1;
    for (size_t i = undo ? count - 1 : 0; i < count; i += stride) {
        coset_raw_word *own_word = &bits[i / 32];
        const uint32_t own = UINT32_C(1) << i % 32;
        const uint32_t changed = put_bit(bits, (unsigned)(i >> ROW_INDEX_BITS) + 1, partners[i],
                                         ct_bit_mask(0 - (*own_word & own), 31));
        /* Negating a word with one bit set sets the top bit. */
        *own_word ^= own & ct_bit_mask(0 - changed, 31);
    }
}

static COSET_ALWAYS_INLINE uint16_t feistel_image(const uint8_t *tables, size_t high, size_t low)
{
    const uint8_t *const f = tables;
    const uint8_t *const g = tables + COSET_FEISTEL_TABLE_BYTES;
    high ^= f[low];
    low ^= g[high];
    high ^= f[low];
    low ^= g[high];
    return (uint16_t)(high * COSET_FEISTEL_TABLE_BYTES + low);
}

/* Round by round for four neighbours at once, so that no look-up waits for the one before it. */
static COSET_ALWAYS_INLINE void four_feistel_images(uint16_t *images, const uint8_t *tables,
                                                    size_t first)
{
    size_t halves[2][4];
    COSET_UNROLL
    for (size_t i = 0; i < 4; i++) {
        halves[0][i] = first / COSET_FEISTEL_TABLE_BYTES;
        halves[1][i] = first % COSET_FEISTEL_TABLE_BYTES + i;
    }
    COSET_UNROLL
    for (size_t round = 0; round < 4; round++) {
        size_t entries[4];
        COSET_UNROLL
        for (size_t i = 0; i < 4; i++) {
            entries[i] = tables[round % 2 * COSET_FEISTEL_TABLE_BYTES + halves[1 - round % 2][i]];
        }
        COSET_UNROLL
        for (size_t i = 0; i < 4; i++) {
            halves[round % 2][i] ^= entries[i];
        }
    }
    COSET_UNROLL
    for (size_t i = 0; i < 4; i++) {
        images[i] = (uint16_t)(halves[0][i] * COSET_FEISTEL_TABLE_BYTES + halves[1][i]);
    }
}

void coset_portable_feistel(uint8_t *out, const uint8_t *in, const uint8_t *tables, size_t count)
{
    uint16_t images[8];
    for (size_t start = 0; start < count; start += 8) {
        four_feistel_images(images, tables, start);
        four_feistel_images(images + 4, tables, start + 4);
        unsigned byte = 0;
        for (const uint16_t *next = images + min_size(count - start, 8); next != images;) {
            size_t image = *--next;
            while (COSET_RARELY(image >= count)) {
                image = feistel_image(tables, image / COSET_FEISTEL_TABLE_BYTES,
                                      image % COSET_FEISTEL_TABLE_BYTES);
            }
            byte = byte << 1 | (in[image / 8] >> image % 8 & 1U);
        }
        *out++ = (uint8_t)byte;
    }
}

#if defined(__has_attribute) && (defined(__x86_64__) || (defined(__riscv) && !defined(__clang__)))
#if __has_attribute(zero_call_used_regs)
__attribute__((zero_call_used_regs("all-gpr")))
#endif
#endif
COSET_NOINLINE void coset_scrub_share(void)
{
#ifdef __AVR__
    __asm__ volatile(".irp n, 0, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 30, 31\n"
                     "mov \\n, __zero_reg__\n"
                     ".endr"
                     :
                     :
                     : "r18", "r19", "r20", "r21", "r22", "r23", "r24", "r25", "r26", "r27", "r30",
                       "r31", "memory");
#endif
    uint32_t below_caller[SCRUBBED_WORDS];
    coset_wipe(below_caller, sizeof below_caller);
}

const coset_stern_kernels coset_portable_stern = {
    .multiply = multiply,
    .shuffle = coset_portable_shuffle,
    .feistel = coset_portable_feistel,
    .wipe_stack = coset_wipe_stack,
};
