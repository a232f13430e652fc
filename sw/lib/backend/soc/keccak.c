/* Drives the Keccak core. It stalls the bus while it permutes, so nothing here polls. */
#include "backend/sha3_kernels.h"
#include "backend/soc/drivers.h"
#include "backend/soc/keccak_registers.h"
#include "backend/soc/mover.h"
#include "common/bytes.h"

#ifdef COSET_KECCAK_BASE

#define CORE COSET_REGISTERS(COSET_KECCAK_BASE)
#define STATE_WORDS 50
#define SHAKE_SUFFIX 0x1F
#define SHA3_SUFFIX 0x06

#ifdef COSET_MOVER_BASE
#define LONG_INPUT_BYTES 128
#define LONG_OUTPUT_BYTES 512

/* The mover takes only aligned words. Stores of whole words are the next best thing. */
static COSET_NOINLINE void squeeze_unaligned(uint8_t *out, const uint8_t *end)
{
    const unsigned spare_bits = 8 * ((uintptr_t)out % 4);
    uint32_t spare = CORE[KECCAK_SQUEEZE];
    for (; !is_word_aligned(out); spare >>= 8) {
        *out++ = (uint8_t)spare;
    }
    for (; end - out >= 4; out += 4) {
        const uint32_t word = CORE[KECCAK_SQUEEZE];
        *(coset_raw_word *)out = spare | word << spare_bits;
        spare = word >> (32 - spare_bits);
    }
    for (spare |= CORE[KECCAK_SQUEEZE] << spare_bits; out != end; spare >>= 8) {
        *out++ = (uint8_t)spare;
    }
}
#endif

static void absorb(const uint8_t *data, size_t length)
{
    const uint8_t *const end = data + length;
#ifdef COSET_MOVER_BASE
    if (length >= LONG_INPUT_BYTES && is_word_aligned(data)) {
        coset_soc_send(&CORE[KECCAK_ABSORB], data, length / 4);
        data = end - length % 4;
        length %= 4;
    }
#endif
    if (is_word_aligned(data)) {
        const coset_raw_word *word = (const coset_raw_word *)data;
        for (const coset_raw_word *const stop = word + length / 16 * 4; word != stop; word += 4) {
            const uint32_t four[] = {word[0], word[1], word[2], word[3]};
            COSET_UNROLL
            for (size_t i = 0; i < 4; i++) {
                CORE[KECCAK_ABSORB] = four[i];
            }
        }
        data = (const uint8_t *)word;
    }
    while (data != end) {
        *(volatile uint8_t *)&CORE[KECCAK_ABSORB] = *data++;
    }
}

static void squeeze_and_wipe(uint8_t *out, size_t length)
{
    const uint8_t *const end = out + length;
#ifdef COSET_MOVER_BASE
    if (COSET_RARELY(length >= LONG_OUTPUT_BYTES)) {
        if (is_word_aligned(out)) {
            coset_soc_receive(out, &CORE[KECCAK_SQUEEZE], length / 4);
            out += length / 4 * 4;
        } else {
            squeeze_unaligned(out, end);
            out += length;
        }
        length = (size_t)(end - out);
    }
#endif
    if (is_word_aligned(out)) {
        for (const uint8_t *const whole = end - length % 4; out != whole; out += 4) {
            *(coset_raw_word *)out = CORE[KECCAK_SQUEEZE];
        }
    }
    while (out != end) {
        uint32_t word = CORE[KECCAK_SQUEEZE];
        for (size_t i = 0; i < 4 && out != end; i++, word >>= 8) {
            *out++ = (uint8_t)word;
        }
    }
    CORE[KECCAK_START] = 0;
}

static void permute(uint64_t state[25])
{
    CORE[KECCAK_START] = STATE_WORDS;
    absorb((const uint8_t *)state, 4 * STATE_WORDS);
    squeeze_and_wipe((uint8_t *)state, 4 * STATE_WORDS);
}

#ifdef COSET_MOVER_BASE
static COSET_NOINLINE void add_to_state(uint8_t *sum, const uint8_t *data, size_t length)
{
    const uint8_t *const end = data + length;
    while (data != end && !is_word_aligned(sum)) {
        *sum++ ^= *data++;
    }
    const uint8_t *const whole = end - (size_t)(end - data) % 4;
    if (is_word_aligned(data)) {
        for (; data != whole; sum += 4, data += 4) {
            *(coset_raw_word *)sum ^= *(const coset_raw_word *)data;
        }
    }
    for (; data != whole; sum += 4, data += 4) {
        *(coset_raw_word *)sum ^= load_le32(data);
    }
    while (data != end) {
        *sum++ ^= *data++;
    }
}

static void save_and_wipe(coset_raw_word *word)
{
    for (const coset_raw_word *const end = word + STATE_WORDS; word != end; word += 5) {
        uint32_t five[5];
        COSET_UNROLL
        for (size_t i = 0; i < 5; i++) {
            five[i] = CORE[KECCAK_SQUEEZE];
        }
        COSET_UNROLL
        for (size_t i = 0; i < 5; i++) {
            word[i] = five[i];
        }
    }
    CORE[KECCAK_START] = 0;
}

/* Only a sponge whose rate is the whole state can be loaded, so zeros follow each block. */
static size_t absorb_long(uint64_t state[25], size_t offset, const uint8_t *data, size_t length)
{
    const size_t room = COSET_SHAKE256_RATE - offset;
    if (length >= room) {
        add_to_state((uint8_t *)state + offset, data, room);
        CORE[KECCAK_START] = STATE_WORDS;
        coset_soc_send(&CORE[KECCAK_ABSORB], state, STATE_WORDS);
        for (data += room, length -= room; length >= COSET_SHAKE256_RATE;
             data += COSET_SHAKE256_RATE, length -= COSET_SHAKE256_RATE) {
            coset_soc_send_bytes(&CORE[KECCAK_ABSORB], data, COSET_SHAKE256_RATE);
            COSET_UNROLL
            for (size_t i = COSET_SHAKE256_RATE / 4; i < STATE_WORDS; i++) {
                CORE[KECCAK_ABSORB] = 0;
            }
        }
        save_and_wipe((coset_raw_word *)state);
        offset = 0;
    }
    add_to_state((uint8_t *)state + offset, data, length);
    return offset + length;
}
#endif

static COSET_ALWAYS_INLINE void absorb_all(size_t rate_words, uint32_t suffix,
                                           const coset_span *parts, size_t count)
{
    CORE[KECCAK_START] = (uint32_t)rate_words;
    for (size_t i = 0; i < count; i++) {
        absorb(parts[i].data, parts[i].length);
    }
    CORE[KECCAK_FINISH] = suffix;
}

static void shake256(uint8_t *out, size_t out_length, const coset_span *parts, size_t count)
{
    absorb_all(COSET_SHAKE256_RATE / 4, SHAKE_SUFFIX, parts, count);
    squeeze_and_wipe(out, out_length);
}

void coset_soc_open_shake(const uint8_t *seed, size_t length)
{
    absorb_all(COSET_SHAKE256_RATE / 4, SHAKE_SUFFIX, &(coset_span){seed, length}, 1);
}

static void sha3(const coset_keccak_kernels *keccak, uint8_t *out, size_t out_length,
                 const coset_span *parts, size_t count)
{
    (void)keccak;
    absorb_all(STATE_WORDS - out_length / 2, SHA3_SUFFIX, parts, count);
    squeeze_and_wipe(out, out_length);
}

const coset_keccak_kernels coset_soc_keccak = {
    .permute = permute,
    .shake256 = shake256,
#ifdef COSET_MOVER_BASE
    .absorb_long = absorb_long,
#endif
};
const coset_sha3_kernels coset_soc_sha3 = {.hash = sha3};

#endif
