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

/* A point's high half is the number of its word, and its low half that of its bit. Each half is
 * kept as the address of its entry in an aligned copy of the tables, which spares an addition. */
void coset_portable_feistel(coset_raw_word *out, const coset_raw_word *in, const uint8_t *tables,
                            size_t count)
{
    const size_t size = COSET_FEISTEL_TABLE_BYTES;
    uint8_t room[3 * COSET_FEISTEL_TABLE_BYTES];
    uint8_t *const copy = room + (0 - (uintptr_t)room) % size;
    copy_bytes(copy, tables, 2 * size);
    const uintptr_t f = (uintptr_t)copy;
    const uintptr_t g = f + size;
    for (size_t word = 0; word < words_for_bits(count); word++) {
        uint32_t gathered = 0;
        for (uintptr_t start = f + min_size(count - size * word, size); start-- != f;) {
            uintptr_t high = g + word;
            uintptr_t low = start;
            do {
                high ^= *(const uint8_t *)low;
                low ^= *(const uint8_t *)high;
                high ^= *(const uint8_t *)low;
                low ^= *(const uint8_t *)high;
            } while (COSET_RARELY((high - g) * size + (low - f) >= count));
            gathered = gathered << 1 | (in[high - g] >> low % size & 1);
        }
        out[word] = gathered;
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
