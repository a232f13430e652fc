/* Drives the Keccak core. It stalls the bus while it permutes, so nothing here polls. */
#include "backend/soc/drivers.h"
#include "backend/soc/keccak_registers.h"
#include "common/bytes.h"

#ifdef COSET_KECCAK_BASE

#define CORE COSET_REGISTERS(COSET_KECCAK_BASE)
#define STATE_WORDS 50
#define SHAKE_SUFFIX 0x1F

static void absorb(const uint8_t *data, size_t length)
{
    const uint8_t *const end = data + length;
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

static void shake256(uint8_t *out, size_t out_length, const coset_span *parts, size_t count)
{
    CORE[KECCAK_START] = COSET_SHAKE256_RATE / 4;
    for (size_t i = 0; i < count; i++) {
        absorb(parts[i].data, parts[i].length);
    }
    CORE[KECCAK_FINISH] = SHAKE_SUFFIX;
    squeeze_and_wipe(out, out_length);
}

const coset_keccak_kernels coset_soc_keccak = {.permute = permute, .shake256 = shake256};

#endif
