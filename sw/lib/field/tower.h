/* Tower fields GF((2^l)^k), and their isomorphisms with flat fields GF(2^(l k)).
 * An element is a polynomial in B. Its coefficient of B^j takes bits l j to l j + l - 1.
 * Elements may be secret. Towers and isomorphisms are public. */
#ifndef COSET_TOWER_H
#define COSET_TOWER_H

#include <stdbool.h>

#include "field/gf.h"

#define COSET_TOWER_MAX_BITS 31
#define COSET_ANY_MODULUS 0

typedef struct {
    coset_field base;
    uint8_t degree; /* k */
    uint32_t tail;  /* B^k, as an element: B^2 = p1 B + p0 is p1 << l | p0 */
} coset_tower;

/* A linear map over GF(2). Column j is the image of bit j. */
typedef struct {
    uint32_t column[COSET_TOWER_MAX_BITS];
    uint8_t bits;
} coset_conversion;

typedef struct {
    uint32_t flat_modulus; /* with its leading term */
    coset_conversion to_flat;
    coset_conversion to_tower;
} coset_isomorphism;

uint32_t coset_tower_mul(const coset_tower *tower, uint32_t a, uint32_t b);

/* Maps the flat field's x to the first of B, B + 1, ... (counted as integers, wrapping round) that
 * is a root of `flat_modulus`, which may take 2^(l k) trials. With COSET_ANY_MODULUS it takes the
 * first that lies in no subfield, and that element's minimal polynomial.
 * Gives false, and leaves `out` meaningless, unless both sides are fields of one size, with k >= 2
 * and at most COSET_TOWER_MAX_BITS bits. */
bool coset_tower_derive(coset_isomorphism *out, const coset_tower *tower, uint32_t flat_modulus);

uint32_t coset_convert(const coset_conversion *conversion, uint32_t element);

#endif
