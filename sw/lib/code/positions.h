/* Distinct random positions, in constant time. */
#ifndef COSET_POSITIONS_H
#define COSET_POSITIONS_H

#include <stdint.h>

#define COSET_POSITION_NOISE_BYTES 4

/* A Fisher-Yates draw of `count` positions below n <= 2^15, from four bytes of noise each. No set
 * is more than (1 + n / 2^32)^count times as likely as in a uniform draw.
 * Secret: noise, positions. */
void coset_draw_positions(uint16_t *positions, uint16_t count, uint16_t n, const uint8_t *noise);

#endif
