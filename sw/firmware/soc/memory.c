/* The functions that the compiler expects of even a freestanding program. */
#include "common/bytes.h"

void *memcpy(void *restrict out, const void *restrict in, size_t bytes);
void *memset(void *out, int value, size_t bytes);

void *memcpy(void *restrict out, const void *restrict in, size_t bytes)
{
    uint8_t *to = out;
    const uint8_t *from = in;
    const uint8_t *const end = to + bytes;
    if (is_word_aligned(to) && is_word_aligned(from)) {
        for (const uint8_t *const whole = end - bytes % 4; to != whole; to += 4, from += 4) {
            *(coset_raw_word *)to = *(const coset_raw_word *)from;
        }
    }
    while (to != end) {
        *to++ = *from++;
    }
    return out;
}

void *memset(void *out, int value, size_t bytes)
{
    uint8_t *to = out;
    const uint8_t *const end = to + bytes;
    if (is_word_aligned(to)) {
        const uint32_t word = (uint8_t)value * 0x01010101U;
        for (const uint8_t *const whole = end - bytes % 4; to != whole; to += 4) {
            *(coset_raw_word *)to = word;
        }
    }
    while (to != end) {
        *to++ = (uint8_t)value;
    }
    return out;
}
