/* Patterson's algorithm, from a syndrome polynomial to the error locator. Variable time. */
#ifndef STUDY_PATTERSON_H
#define STUDY_PATTERSON_H

#include "polynomial.h"

typedef struct {
    const study_field *field;
    study_polynomial goppa; /* monic, of degree t */
    coset_gf *root_of_y;    /* t coefficients */
    coset_gf *scratch;      /* of STUDY_PATTERSON_ROWS (t + 1) */
} study_patterson;

#define STUDY_PATTERSON_ROWS 8

/* Fills in `root_of_y`, the square root of Y modulo g. */
void study_patterson_prepare(const study_patterson *ring);

/* `polynomial` has t + 1 entries: on entry the syndrome, and on return a non-zero locator.
 * With `pads`, that always has degree t. Gives whether it solves the key equation, which one that
 * had to be padded does not. */
bool study_patterson_locator(const study_patterson *ring, coset_gf *polynomial, bool pads);

#endif
