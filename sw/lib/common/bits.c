#include "common/bits.h"

void coset_add_bits(uint8_t *out, size_t at, const uint8_t *in, size_t from, size_t count)
{
    if (count == 0) {
        return;
    }
    /* An 8-bit core multiplies in two cycles, but shifts by one place at a time. */
    const uint8_t factor = (uint8_t)(1U << (at - from) % 8);
    const uint8_t last_mask = (uint8_t)(0xFFU >> (7 - (from + count - 1) % 8));
    const uint8_t *const last_in = in + (from + count - 1) / 8;
    const uint8_t *const last_out = out + (at + count - 1) / 8;
    in += from / 8;
    out += at / 8;

    const uint8_t first = (uint8_t)(*in & 0xFFU << from % 8 & (in == last_in ? last_mask : 0xFFU));
    uint_fast16_t shifted = (uint_fast16_t)first * factor;
    if (at % 8 >= from % 8) {
        *out++ ^= (uint8_t)shifted;
    }
    if (in != last_in) {
        while (++in != last_in) {
            shifted = (uint_fast16_t)*in * factor | shifted >> 8;
            *out++ ^= (uint8_t)shifted;
        }
        shifted = (uint_fast16_t)(uint8_t)(*in & last_mask) * factor | shifted >> 8;
        *out++ ^= (uint8_t)shifted;
    }
    if (out == last_out) {
        *out ^= (uint8_t)(shifted >> 8);
    }
}
