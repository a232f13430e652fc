/* The primitives of ct.h that shift. An AVR shifts by one bit at a time, so these work on bytes. */
#ifndef COSET_CT_AVR_H
#define COSET_CT_AVR_H

#include <stdint.h>

#include "common/compiler.h"

/* Masks leave the assembly as one byte, so that a caller who needs no more pays for no more. */
static COSET_ALWAYS_INLINE uint32_t ct_widen_mask(int8_t mask)
{
    return (uint32_t)(int32_t)mask;
}

static COSET_ALWAYS_INLINE uint32_t ct_bit_mask(uint32_t word, unsigned position)
{
    const uint16_t half = (uint16_t)((position & 16) != 0 ? word >> 16 : word);
    const uint8_t byte = (uint8_t)((position & 8) != 0 ? half >> 8 : half);
    const uint8_t bit = (uint8_t)(byte & 1U << (position & 7));
    int8_t mask;
    __asm__("cp __zero_reg__, %1\n sbc %0, %0" : "=r"(mask) : "r"(bit));
    return ct_widen_mask(mask);
}

/* Only zero borrows when 1 is taken from it. */
static COSET_ALWAYS_INLINE uint32_t ct_zero_mask(uint32_t value)
{
    int8_t mask;
    __asm__("sec\n cpc %A1, __zero_reg__\n cpc %B1, __zero_reg__\n"
            "cpc %C1, __zero_reg__\n cpc %D1, __zero_reg__\n sbc %0, %0"
            : "=r"(mask)
            : "r"(value));
    return ct_widen_mask(mask);
}

static COSET_ALWAYS_INLINE uint32_t ct_parity(uint32_t word)
{
    const uint16_t half = (uint16_t)(word ^ word >> 16);
    uint8_t byte = (uint8_t)(half ^ half >> 8);
    byte ^= (uint8_t)(byte >> 4);
    byte ^= (uint8_t)(byte >> 2);
    return (uint8_t)(byte ^ byte >> 1) & 1U;
}

/* Leaves the weight of each half of `byte` in that half. */
static COSET_ALWAYS_INLINE uint8_t ct_nibble_weights(uint8_t byte)
{
    byte = (uint8_t)(byte - ((uint8_t)(byte >> 1) & 0x55));
    return (uint8_t)((byte & 0x33) + ((uint8_t)(byte >> 2) & 0x33));
}

static COSET_ALWAYS_INLINE uint8_t ct_half_weight(uint16_t half)
{
    const uint8_t sums =
        (uint8_t)(ct_nibble_weights((uint8_t)half) + ct_nibble_weights((uint8_t)(half >> 8)));
    return (uint8_t)((sums & 15) + (sums >> 4));
}

static inline uint32_t ct_weight(uint32_t word)
{
    return (uint8_t)(ct_half_weight((uint16_t)word) + ct_half_weight((uint16_t)(word >> 16)));
}

#endif
