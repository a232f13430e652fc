/* Vector arithmetic for rank-metric codes. An element is `limbs` words, lowest first: two for
 * GF(2^64) and three for GF(2^96). All elements may be secret; sizes and addresses are public. */
#ifndef COSET_RANK_KERNELS_H
#define COSET_RANK_KERNELS_H

#include "backend/backend.h"
#include "common/bytes.h"

/* The moduli, less their leading terms. */
#define COSET_GF64_TAIL 0x1B
#define COSET_GF96_TAIL 0x641

#define COSET_MOST_LIMBS 3

typedef coset_raw_word coset_limb;

struct coset_rank_kernels {
    /* out += matrix * vector. The rows follow each other, and `out` overlaps neither operand. */
    void (*add_product)(size_t limbs, coset_limb *out, const coset_limb *matrix,
                        const coset_limb *vector, size_t rows, size_t columns);

    /* out += factor * in. `in` may be `out`, which does not overlap `factor`. */
    void (*add_multiple)(size_t limbs, coset_limb *out, const coset_limb *factor,
                         const coset_limb *in, size_t count);

    /* Squares each element in place. */
    void (*square)(size_t limbs, coset_limb *elements, size_t count);

    /* Clears what the others have left in registers and on the stack. */
    void (*wipe)(void);
};

#endif
