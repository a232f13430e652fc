/* Little-endian access to bytes, and the sizes of bit strings. */
#ifndef COSET_BYTES_H
#define COSET_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/compiler.h"
#include "coset.h"

/* An aligned word inside an object of any type. */
typedef uint32_t __attribute__((may_alias)) coset_raw_word;

static inline bool is_word_aligned(const void *pointer)
{
    return (uintptr_t)pointer % sizeof(uint32_t) == 0;
}

static inline uint16_t load_le16(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | (uint16_t)bytes[1] << 8);
}

static inline uint32_t load_le32(const uint8_t *bytes)
{
    return load_le16(bytes) | (uint32_t)load_le16(bytes + 2) << 16;
}

static inline void store_le16(uint8_t *bytes, uint16_t value)
{
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

static inline void store_le32(uint8_t *bytes, uint32_t value)
{
    store_le16(bytes, (uint16_t)value);
    store_le16(bytes + 2, (uint16_t)(value >> 16));
}

/* memcpy and memset, without the header that a freestanding compiler lacks. */
static inline void copy_bytes(void *out, const void *in, size_t bytes)
{
    __builtin_memcpy(out, in, bytes);
}

static inline void zero_bytes(void *out, size_t bytes)
{
    __builtin_memset(out, 0, bytes);
}

static inline size_t bytes_for_bits(size_t bits)
{
    return (bits + 7) / 8;
}

static inline size_t words_for_bits(size_t bits)
{
    return (bits + 31) / 32;
}

/* Whether a string of `bits` bits has a set bit in the rest of its last byte. */
static inline bool has_padding_set(const uint8_t *string, size_t bits)
{
    return bits % 8 != 0 && string[bits / 8] >> bits % 8 != 0;
}

/* Clears that rest. There must be a bit or more. */
static inline void clear_padding(uint8_t *string, size_t bits)
{
    string[(bits - 1) / 8] &= (uint8_t)(0xFFU >> (7 - (bits - 1) % 8));
}

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static inline uint32_t aligned_size(uint32_t bytes)
{
    return (bytes + COSET_ALIGNMENT - 1) & ~(uint32_t)(COSET_ALIGNMENT - 1);
}

#endif
