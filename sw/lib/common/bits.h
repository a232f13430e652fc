/* Strings of bits, from the low bit of the first byte up.
 * The bits may be secret. Offsets and lengths are public. */
#ifndef COSET_BITS_H
#define COSET_BITS_H

#include <stddef.h>
#include <stdint.h>

/* Adds `count` bits of `in`, from bit `from` on, to those of `out` from bit `at` on. */
void coset_add_bits(uint8_t *out, size_t at, const uint8_t *in, size_t from, size_t count);

#endif
