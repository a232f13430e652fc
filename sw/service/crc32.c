#include "crc32.h"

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

uint32_t service_crc32(const uint32_t *words, size_t bytes)
{
    uint32_t crc = UINT32_MAX;
    for (; bytes >= sizeof *words; bytes -= sizeof *words) {
        crc = advance(crc ^ *words++);
    }
    for (const uint8_t *tail = (const uint8_t *)words; bytes > 0; bytes--) {
        crc = crc >> 8 ^ advance((crc ^ *tail++) << 24);
    }
    return ~crc;
}
