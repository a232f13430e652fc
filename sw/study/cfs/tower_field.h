/* The paper's GF(2^18) and GF(2^20): a quadratic extension, by Karatsuba's method, of a field on
 * log tables. Variable time. A build serves one field, STUDY_M, and with STUDY_COUNTS it counts
 * operations. */
#ifndef STUDY_CFS_TOWER_FIELD_H
#define STUDY_CFS_TOWER_FIELD_H

#include <stddef.h>

#include "common/compiler.h"
#include "field/tower.h"

#ifndef STUDY_M
#define STUDY_M 20
#endif

/* B^2 = B + x^TAIL_LOG */
#if STUDY_M == 20
#define STUDY_T 8
#define BASE_MODULUS 0x6C1
#define TAIL_LOG 1
#elif STUDY_M == 18
#define STUDY_T 9
#define BASE_MODULUS 0x221
#define TAIL_LOG 0
#else
#error "the paper has no such field"
#endif

enum {
    BASE_BITS = STUDY_M / 2,
    BASE_ORDER = (1 << BASE_BITS) - 1
};

/* Powers go round twice, and zero has a logarithm beyond them, where the table holds zeros. So a
 * product needs neither a test nor a reduction. */
typedef struct {
    uint16_t log[BASE_ORDER + 1];
    uint16_t antilog[4 * BASE_ORDER + 2];
    uint16_t root[BASE_ORDER + 1];
    coset_isomorphism flat;
    uint64_t operations;
} study_tower_tables;

extern study_tower_tables study_tower;

bool study_tower_fill(void);

static COSET_ALWAYS_INLINE uint32_t counted(uint32_t high, uint32_t low)
{
#ifdef STUDY_COUNTS
    study_tower.operations++;
#endif
    return high << BASE_BITS | low;
}

static COSET_ALWAYS_INLINE uint32_t base_product(uint32_t a, uint32_t b, unsigned more_log)
{
    return study_tower.antilog[(size_t)study_tower.log[a] + study_tower.log[b] + more_log];
}

static COSET_ALWAYS_INLINE uint32_t tower_mul(uint32_t a, uint32_t b)
{
    const uint32_t a0 = a & BASE_ORDER;
    const uint32_t a1 = a >> BASE_BITS;
    const uint32_t b0 = b & BASE_ORDER;
    const uint32_t b1 = b >> BASE_BITS;
    const uint32_t lows = base_product(a0, b0, 0);
    return counted(lows ^ base_product(a0 ^ a1, b0 ^ b1, 0), lows ^ base_product(a1, b1, TAIL_LOG));
}

static COSET_ALWAYS_INLINE uint32_t tower_square(uint32_t a)
{
    const uint32_t a0 = a & BASE_ORDER;
    const uint32_t a1 = a >> BASE_BITS;
    return counted(base_product(a1, a1, 0),
                   base_product(a0, a0, 0) ^ base_product(a1, a1, TAIL_LOG));
}

static COSET_ALWAYS_INLINE uint32_t tower_square_root(uint32_t a)
{
    const uint32_t a1 = a >> BASE_BITS;
    return counted(study_tower.root[a1],
                   study_tower.root[(a & BASE_ORDER) ^ base_product(a1, 1, TAIL_LOG)]);
}

/* The conjugate over the norm. `a` is not zero. */
static COSET_ALWAYS_INLINE uint32_t tower_inverse(uint32_t a)
{
    const uint32_t a0 = a & BASE_ORDER;
    const uint32_t a1 = a >> BASE_BITS;
    const uint32_t norm = base_product(a0, a0 ^ a1, 0) ^ base_product(a1, a1, TAIL_LOG);
    const unsigned shift = (unsigned)BASE_ORDER - study_tower.log[norm];
    return counted(base_product(a1, 1, shift), base_product(a0 ^ a1, 1, shift));
}

#endif
