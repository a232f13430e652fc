#include "crc32.h"

#include <stdbool.h>

/* Clocks the register 32 times. A table would be addressed by secrets, so this is a Barrett
 * reduction instead: two carry-less products with constants, about 13 instructions a byte. */
static uint32_t advance(uint32_t c)
{
    /* The low half of c times 0xF7011641, the inverse of the polynomial modulo x^32. */
    const uint32_t q = c ^ c << 6 ^ c << 9 ^ c << 10 ^ c << 12 ^ c << 16 ^ c << 24 ^ c << 25 ^
                       c << 26 ^ c << 28 ^ c << 29 ^ c << 30 ^ c << 31;
    /* The high half of q times the polynomial, 0x1DB710641. */
    return q ^ q >> 1 ^ q >> 2 ^ q >> 4 ^ q >> 5 ^ q >> 7 ^ q >> 8 ^ q >> 10 ^ q >> 11 ^ q >> 12 ^
           q >> 16 ^ q >> 22 ^ q >> 23 ^ q >> 26;
}

/* The same for 8 clocks, in shifts that an 8-bit CPU does quickly. */
static uint32_t advance_byte(uint32_t crc, uint8_t byte)
{
    const uint8_t c = (uint8_t)(crc ^ byte);
    const uint16_t q = (uint8_t)(c ^ c << 6);
    const uint16_t q3 = (uint16_t)(q ^ q << 1); /* q times 3, without carries */
    const uint16_t q4 = (uint16_t)(q << 4);
    const uint16_t q6 = (uint16_t)(q4 << 2);
    const uint16_t from_bit16 = (uint16_t)(q3 ^ q3 << 3 ^ q6 ^ q6 << 1 ^ q << 8);
    const uint16_t from_bit8 = (uint16_t)(q ^ q4 ^ q4 << 1 ^ q6);
    const uint16_t low = (uint16_t)(q3 << 1 ^ q6 >> 8 ^ from_bit8 << 8);
    return crc >> 8 ^ (uint32_t)(uint16_t)(from_bit16 ^ from_bit8 >> 8) << 16 ^ low;
}

uint32_t service_crc32(const uint32_t *words, size_t bytes)
{
    uint32_t crc = UINT32_MAX;
    const bool has_wide_registers = SIZE_MAX > UINT16_MAX;
    for (; has_wide_registers && bytes >= sizeof *words; bytes -= sizeof *words) {
        crc = advance(crc ^ *words++);
    }
    for (const uint8_t *tail = (const uint8_t *)words; bytes > 0; bytes--) {
        crc = advance_byte(crc, *tail++);
    }
    return ~crc;
}
