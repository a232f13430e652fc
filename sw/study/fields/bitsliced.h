/* The best method of Danger et al.: 64 schoolbook products at once, in 64-bit words.
 * Each group of 64 elements becomes m planes, and bit j of plane i is bit i of element j. */
#ifndef STUDY_BITSLICED_H
#define STUDY_BITSLICED_H

#include <stddef.h>

#include "field/gf.h"

#define STUDY_LANES 64

/* Their fields. */
#define STUDY_GF6 ((coset_field){0x43, 6})
#define STUDY_GF12 ((coset_field){0x1941, 12})

/* `m` is 6 or 12. As in the paper, the transpositions move one bit at a time. */
void study_slice(uint64_t *out, const coset_gf *in, size_t groups, unsigned m);
void study_unslice(coset_gf *out, const uint64_t *in, size_t groups, unsigned m);
void study_bitsliced_mul(uint64_t *restrict out, const uint64_t *a, const uint64_t *b,
                         size_t groups, unsigned m);

#endif
