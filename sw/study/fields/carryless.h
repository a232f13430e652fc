/* The CPU's carry-less product: PCLMULQDQ on x86-64, and elsewhere the SoC's wide instruction or
 * its twin. Call study_carryless_clear() before and after a run of products. */
#ifndef STUDY_CARRYLESS_H
#define STUDY_CARRYLESS_H

#include <stdbool.h>

#include "common/compiler.h"
#include "field/instructions.h"

static inline bool study_carryless_runs(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("pclmul");
#else
    return true;
#endif
}

static COSET_ALWAYS_INLINE void study_carryless_clear(coset_wide_state *state)
{
#ifdef __x86_64__
    (void)state;
#else
    (void)COSET_WIDE(state, COSET_WIDE_CLEAR, 0, 0);
#endif
}

/* Words 0 and 2 of the product's four, in that order. If each operand holds two elements, one in
 * each half, then these are their two products, and word 1 has the cross terms. */
static COSET_ALWAYS_INLINE uint64_t study_carryless_pair(coset_wide_state *state, uint64_t a,
                                                         uint64_t b)
{
#ifdef __x86_64__
    typedef uint64_t xmm __attribute__((vector_size(16)));
    xmm product = {a, 0};
    (void)state;
    __asm__("pclmulqdq $0, %1, %0\n\tpshufd $8, %0, %0" : "+x"(product) : "x"((xmm){b, 0}));
    return product[0];
#else
    (void)COSET_WIDE(state, COSET_WIDE_LOAD_LEFT, (uint32_t)a, (uint32_t)(a >> 32));
    (void)COSET_WIDE(state, COSET_WIDE_MULTIPLY, (uint32_t)b, (uint32_t)(b >> 32));
    const uint32_t low = COSET_WIDE(state, COSET_WIDE_READ, 0, 0);
    return (uint64_t)COSET_WIDE(state, COSET_WIDE_READ + 2, 0, 0) << 32 | low;
#endif
}

static COSET_ALWAYS_INLINE uint32_t study_carryless(coset_wide_state *state, uint16_t a, uint16_t b)
{
#ifdef __x86_64__
    typedef uint32_t xmm __attribute__((vector_size(16)));
    xmm product = {a, 0, 0, 0};
    (void)state;
    __asm__("pclmulqdq $0, %1, %0" : "+x"(product) : "x"((xmm){b, 0, 0, 0}));
    return product[0];
#else
    (void)COSET_WIDE(state, COSET_WIDE_LOAD_LEFT, (uint32_t)a, 0);
    (void)COSET_WIDE(state, COSET_WIDE_MULTIPLY, (uint32_t)b, 0);
    return COSET_WIDE(state, COSET_WIDE_READ, 0, 0);
#endif
}

#endif
