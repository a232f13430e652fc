/* The kernels of vector.h, for any width of word. The file that includes this one first defines
 *   word               what one logical instruction works on
 *   stored_word        the same in memory, where it may alias and is aligned to 4 bytes
 *   EVERY_LANE(bits)   a word, or a scalar that stands for one, with `bits` in every 16 bits
 *   WORD_REGISTER      the asm constraint for a register that holds a word
 *   WORD_TARGET        the attributes that allow its instructions
 * and gets find_kernels(). */
#ifndef COSET_VECTOR_TEMPLATE_H
#define COSET_VECTOR_TEMPLATE_H

#include "common/compiler.h"
#include "field/vector.h"

#define WORD_INLINE static COSET_ALWAYS_INLINE WORD_TARGET

/* Makes the compiler compute `value` here. Left alone, it starts many sums at once and spills. */
#define COMPUTE_NOW(value) __asm__ volatile("" : : WORD_REGISTER(value))

enum {
    ROWS = 16,
    STRIDE = sizeof(coset_vector_plane) / sizeof(word),
    MAX_PLANES = 12,
    KARATSUBA_FROM = 10
};

/* In every lane, swaps the bits of `low` that are outside `mask` with those of `high` inside. */
WORD_INLINE void swap_bits(word *low, word *high, unsigned distance, uint16_t mask)
{
    const word difference = (*low >> distance ^ *high) & EVERY_LANE(mask);
    *high ^= difference;
    *low ^= difference << distance;
}

/* One of the four steps that transpose a 16 by 16 bit matrix in every lane.
 * Of the transposed rows only the first m are not zero, which makes some swaps one-sided. */
WORD_INLINE void transpose_step(word *row, unsigned first, unsigned end, unsigned distance,
                                unsigned m, int slicing)
{
    const uint16_t mask = (uint16_t)(UINT16_MAX / ((1U << distance) + 1));
    COSET_UNROLL
    for (unsigned i = first; i < end; i++) {
        const unsigned group = i & ~(distance - 1);
        if ((i & distance) != 0 || group >= m) {
            continue;
        }
        if (group + distance < m) {
            swap_bits(&row[i], &row[i + distance], distance, mask);
        } else if (slicing) {
            row[i] |= row[i + distance] << distance;
        } else {
            row[i + distance] = row[i] >> distance & EVERY_LANE(mask);
            row[i] &= EVERY_LANE(mask);
        }
    }
}

WORD_INLINE void slice_words(stored_word *out, const stored_word *in, unsigned m)
{
    word row[ROWS];
    COSET_UNROLL
    for (unsigned i = 0; i < ROWS; i++) {
        row[i] = in[i * STRIDE];
    }
    transpose_step(row, 0, ROWS, 8, m, 1);
    COSET_UNROLL
    for (unsigned half = 0; half < m; half += 8) {
        transpose_step(row, half, half + 8, 4, m, 1);
        transpose_step(row, half, half + 8, 2, m, 1);
        transpose_step(row, half, half + 8, 1, m, 1);
        COSET_UNROLL
        for (unsigned i = half; i < half + 8; i++) {
            if (i < m) {
                out[i * STRIDE] = row[i];
            }
        }
    }
}

WORD_INLINE void unslice_words(stored_word *out, const stored_word *in, unsigned m)
{
    word row[ROWS];
    COSET_UNROLL
    for (unsigned i = 0; i < ROWS; i++) {
        row[i] = (word){0};
        if (i < m) {
            row[i] = in[i * STRIDE];
        }
    }
    COSET_UNROLL
    for (unsigned half = 0; half < m; half += 8) {
        transpose_step(row, half, half + 8, 1, m, 0);
        transpose_step(row, half, half + 8, 2, m, 0);
        transpose_step(row, half, half + 8, 4, m, 0);
    }
    transpose_step(row, 0, ROWS, 8, m, 0);
    COSET_UNROLL
    for (unsigned i = 0; i < ROWS; i++) {
        out[i * STRIDE] = row[i];
    }
}

/* Adds the product of two polynomials of n planes to `sum`, a column at a time. For n <= 6,
 * the operands and one column fit in 16 registers. */
WORD_INLINE void add_product(word *sum, const word *a, const word *b, unsigned n)
{
    COSET_UNROLL
    for (unsigned done = 0; done < 2 * n - 1; done++) {
        const unsigned column = 2 * n - 2 - done;
        COSET_UNROLL
        for (unsigned i = 0; i < n; i++) {
            if (i <= column && column - i < n) {
                sum[column] ^= a[i] & b[column - i];
                COMPUTE_NOW(sum[column]);
            }
        }
    }
}

WORD_INLINE void load_planes(word *out, const stored_word *in, unsigned n)
{
    COSET_UNROLL
    for (unsigned i = 0; i < n; i++) {
        out[i] = in[i * STRIDE];
    }
}

/* With t = x^n: (a0 + t a1)(b0 + t b1) = (1 + t)(a0 b0 + t a1 b1) + t (a0 + a1)(b0 + b1).
 * This form of Karatsuba's identity takes 222 operations for 12 planes, against 265. */
WORD_INLINE void karatsuba(word *sum, const stored_word *a, const stored_word *b, unsigned n)
{
    word left[MAX_PLANES / 2];
    word right[MAX_PLANES / 2];
    load_planes(left, a, n);
    load_planes(right, b, n);
    add_product(sum, left, right, n);
    load_planes(left, a + n * STRIDE, n);
    load_planes(right, b + n * STRIDE, n);
    add_product(sum + n, left, right, n);
    /* Loading the low halves again is cheaper than a copy of them on the stack. */
    __asm__("" : "+r"(a), "+r"(b));
    COSET_UNROLL
    for (unsigned i = 0; i < n; i++) {
        left[i] ^= a[i * STRIDE];
        right[i] ^= b[i * STRIDE];
    }
    COSET_UNROLL
    for (unsigned i = 4 * n - 2; i >= n; i--) {
        sum[i] ^= sum[i - n];
    }
    add_product(sum + n, left, right, n);
}

WORD_INLINE void mul_words(stored_word *out, const stored_word *a, const stored_word *b,
                           unsigned modulus, unsigned m)
{
    word sum[2 * MAX_PLANES - 1];
    COSET_UNROLL
    for (unsigned i = 0; i < 2 * m - 1; i++) {
        sum[i] = (word){0};
    }
    if (m >= KARATSUBA_FROM && m % 2 == 0) {
        karatsuba(sum, a, b, m / 2);
    } else {
        word left[MAX_PLANES];
        word right[MAX_PLANES];
        load_planes(left, a, m);
        load_planes(right, b, m);
        add_product(sum, left, right, m);
    }
    /* From the top down, each plane gathers the higher ones that the modulus folds onto it. */
    COSET_UNROLL
    for (unsigned done = 0; done < 2 * m - 1; done++) {
        const unsigned i = 2 * m - 2 - done;
        COSET_UNROLL
        for (unsigned term = 0; term < m; term++) {
            if ((modulus >> term & 1) != 0 && term <= i && i - term < m - 1) {
                sum[i] ^= sum[i - term + m];
                COMPUTE_NOW(sum[i]);
            }
        }
        if (i < m) {
            out[i * STRIDE] = sum[i];
        }
    }
}

#define FOR_EACH_WORD(block, w, blocks)                   \
    for (size_t block = 0; (block) < (blocks); (block)++) \
        for (size_t w = 0; (w) < STRIDE; (w)++)

#define DEFINE_KERNELS(m, modulus)                                                             \
    static WORD_TARGET void slice_##m(coset_vector_plane *out, const coset_vector_block *in,   \
                                      size_t blocks)                                           \
    {                                                                                          \
        FOR_EACH_WORD(k, w, blocks)                                                            \
        slice_words((stored_word *)&out[k * (m)] + w, (const stored_word *)&in[k] + w, m);     \
    }                                                                                          \
    static WORD_TARGET void unslice_##m(coset_vector_block *out, const coset_vector_plane *in, \
                                        size_t blocks)                                         \
    {                                                                                          \
        FOR_EACH_WORD(k, w, blocks)                                                            \
        unslice_words((stored_word *)&out[k] + w, (const stored_word *)&in[k * (m)] + w, m);   \
    }                                                                                          \
    static WORD_TARGET void mul_##m(coset_vector_plane *out, const coset_vector_plane *a,      \
                                    const coset_vector_plane *b, size_t blocks)                \
    {                                                                                          \
        FOR_EACH_WORD(k, w, blocks)                                                            \
        mul_words((stored_word *)&out[k * (m)] + w, (const stored_word *)&a[k * (m)] + w,      \
                  (const stored_word *)&b[k * (m)] + w, modulus, m);                           \
    }                                                                                          \
    static const coset_vector_kernels kernels_##m = {modulus, slice_##m, unslice_##m, mul_##m};

DEFINE_KERNELS(5, 0x25)
DEFINE_KERNELS(6, 0x43)
DEFINE_KERNELS(10, 0x46F)
DEFINE_KERNELS(12, 0x1941)

static const coset_vector_kernels *find_kernels(uint16_t modulus)
{
    const coset_vector_kernels *const all[] = {&kernels_5, &kernels_6, &kernels_10, &kernels_12};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++) {
        if (all[i]->modulus == modulus) {
            return all[i];
        }
    }
    return NULL;
}

#endif
