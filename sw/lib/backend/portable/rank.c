/* GF(2^64) and GF(2^96) without carry-less instructions: Karatsuba over products of words. */
#include "backend/rank_kernels.h"
#include "common/ct.h"
#include "common/wipe.h"

#if SIZE_MAX > 0xFFFF

/* With three zeros between the bits of each operand, an integer product's carries stay in the gaps.
 * Sum i is right in every fourth bit from bit i, and the gaps are cleared once, at the end. */
#define COMB UINT32_C(0x11111111)

enum {
    COMBS = 4,
    PARTS = SIZE_MAX > UINT32_MAX ? 1 : 2 /* the registers that a product fills */
};

typedef size_t word_sum[COMBS][PARTS];

static COSET_ALWAYS_INLINE void add_word_product(word_sum sum, uint32_t a, uint32_t b)
{
    COSET_UNROLL
    for (unsigned i = 0; i < COMBS; i++) {
        COSET_UNROLL
        for (unsigned part = 0; part < PARTS; part++) {
            size_t terms[COMBS];
            COSET_UNROLL
            for (unsigned j = 0; j < COMBS; j++) {
                const uint64_t product = (uint64_t)(a & COMB << j) * (b & COMB << (i - j) % COMBS);
                terms[j] = (size_t)(product >> 32 * part);
            }
            /* An in-order CPU would wait for a product that is used at once. */
            __asm__ volatile("" : "+r"(terms[0]), "+r"(terms[1]), "+r"(terms[2]), "+r"(terms[3]));
            sum[i][part] = sum[i][part] ^ terms[0] ^ terms[1] ^ terms[2] ^ terms[3];
        }
    }
}

static COSET_ALWAYS_INLINE uint64_t total_of(word_sum sum)
{
    uint64_t total = 0;
    COSET_UNROLL
    for (unsigned i = 0; i < COMBS; i++) {
        const uint64_t whole = sum[i][0] | (uint64_t)sum[i][PARTS - 1] << 32 * (PARTS - 1);
        total |= whole & ((uint64_t)COMB << 32 | COMB) << i;
    }
    return total;
}

#else

/* A small CPU's wide integer product is a library call that branches on its carries. */
typedef uint32_t word_sum[2];

static COSET_ALWAYS_INLINE void add_word_product(word_sum sum, uint32_t a, uint32_t b)
{
    uint32_t low = 0;
    uint32_t high = 0;
    for (uint8_t bit = 0; bit < 32; bit++, b <<= 1) {
        high = (high << 1) - ct_bit_mask(low, 31);
        low = low << 1 ^ (a & ct_bit_mask(b, 31));
    }
    sum[0] ^= low;
    sum[1] ^= high;
}

static COSET_ALWAYS_INLINE uint64_t total_of(word_sum sum)
{
    uint64_t total;
    copy_bytes(&total, sum, sizeof total);
    return total;
}

#endif

static COSET_NOINLINE uint64_t word_product(uint32_t a, uint32_t b)
{
    word_sum sum = {0};
    add_word_product(sum, a, b);
    return total_of(sum);
}

/* The inner product of one word of each element, to which the word `other` further on is added,
 * unless that is 0. */
static COSET_ALWAYS_INLINE uint64_t inner_product_of(size_t limbs, const coset_limb *a,
                                                     const coset_limb *b, size_t other,
                                                     size_t count)
{
    word_sum sum = {0};
    for (const coset_limb *const end = a + count * limbs; a != end; a += limbs, b += limbs) {
        add_word_product(sum, other ? *a ^ a[other] : *a, other ? *b ^ b[other] : *b);
    }
    return total_of(sum);
}

static COSET_NOINLINE uint64_t word_inner_product(size_t limbs, const coset_limb *a,
                                                  const coset_limb *b, size_t other, size_t count)
{
    return other == 0 ? inner_product_of(limbs, a, b, 0, count)
                      : inner_product_of(limbs, a, b, other, count);
}

/* wide += a * b, summed over `count` pairs of elements. `single` is a constant that
 * promises a count of 1. */
static COSET_ALWAYS_INLINE void add_unreduced(size_t limbs, uint32_t *wide, const coset_limb *a,
                                              const coset_limb *b, size_t count, bool single)
{
    COSET_UNROLL
    for (size_t i = 0; i < limbs; i++) {
        COSET_UNROLL
        for (size_t j = i; j < limbs; j++) {
            const uint64_t term = !single  ? word_inner_product(limbs, a + i, b + i, j - i, count)
                                  : i == j ? word_product(a[i], b[i])
                                           : word_product(a[i] ^ a[j], b[i] ^ b[j]);
            /* The product of words i also cancels itself out of each cross term that has it. */
            COSET_UNROLL
            for (size_t at = 0; at < limbs; at++) {
                if (i == j || at == j) {
                    wide[i + at] ^= (uint32_t)term;
                    wide[i + at + 1] ^= (uint32_t)(term >> 32);
                }
            }
        }
    }
}

/* Leaves the remainder in the low half. */
static COSET_ALWAYS_INLINE void reduce(size_t limbs, uint32_t *wide)
{
    const unsigned a = limbs == 2 ? 1 : 6;
    const unsigned b = limbs == 2 ? 3 : 9;
    const unsigned c = limbs == 2 ? 4 : 10;
    COSET_UNROLL
    for (size_t done = 1; done <= limbs; done++) {
        const size_t at = limbs - done;
        const uint32_t top = wide[limbs + at];
        wide[at] ^= top ^ top << a ^ top << b ^ top << c;
        wide[at + 1] ^= top >> (32 - a) ^ top >> (32 - b) ^ top >> (32 - c);
    }
}

static COSET_ALWAYS_INLINE void add_inner_product(size_t limbs, coset_limb *out,
                                                  const coset_limb *a, const coset_limb *b,
                                                  size_t count, bool single)
{
    uint32_t wide[2 * COSET_MOST_LIMBS] = {0};
    add_unreduced(limbs, wide, a, b, count, single);
    reduce(limbs, wide);
    COSET_UNROLL
    for (size_t i = 0; i < limbs; i++) {
        out[i] ^= wide[i];
    }
}

static COSET_ALWAYS_INLINE void add_product_in(size_t limbs, coset_limb *out,
                                               const coset_limb *matrix, const coset_limb *vector,
                                               size_t rows, size_t columns)
{
    for (; rows > 0; rows--, out += limbs, matrix += columns * limbs) {
        add_inner_product(limbs, out, matrix, vector, columns, false);
    }
}

static COSET_ALWAYS_INLINE void add_multiple_in(size_t limbs, coset_limb *out,
                                                const coset_limb *factor, const coset_limb *in,
                                                size_t count)
{
    for (; count > 0; count--, out += limbs, in += limbs) {
        add_inner_product(limbs, out, factor, in, 1, true);
    }
}

/* Puts a zero above each of 16 bits. */
static COSET_ALWAYS_INLINE uint32_t spread(uint32_t half)
{
    half = (half | half << 8) & 0x00FF00FF;
    half = (half | half << 4) & 0x0F0F0F0F;
    half = (half | half << 2) & 0x33333333;
    return (half | half << 1) & 0x55555555;
}

static COSET_ALWAYS_INLINE void square_in(size_t limbs, coset_limb *elements, size_t count)
{
    for (; count > 0; count--, elements += limbs) {
        uint32_t wide[2 * COSET_MOST_LIMBS];
        COSET_UNROLL
        for (size_t i = 0; i < limbs; i++) {
            wide[2 * i] = spread(elements[i] & 0xFFFF);
            wide[2 * i + 1] = spread(elements[i] >> 16);
        }
        reduce(limbs, wide);
        COSET_UNROLL
        for (size_t i = 0; i < limbs; i++) {
            elements[i] = wide[i];
        }
    }
}

#include "backend/rank_body.h"

const coset_rank_kernels coset_portable_rank = {add_product, add_multiple, square,
                                                coset_wipe_stack};
