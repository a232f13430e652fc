/* The kernels of DAGS in AVX2. Two long vectors are multiplied bitsliced, and a vector and a scalar
 * by byte shuffles. */
#include "backend/x86/dags.h"

#include "backend/x86/kernels.h"
#include "backend/x86/vector.h"

enum {
    HALVES = COSET_VECTOR_BYTES / 2,
    GROUP = 4, /* entries of a column that are held in registers */
    FLAT_BITS = COSET_DAGS_MOST_BITS,
    BASE_BITS = FLAT_BITS / 2
};

COSET_AVX2_BEGIN

/* Shifts and adds, with each element at the top of its 16 bits. */
static COSET_ALWAYS_INLINE coset_vector unsliced_product(const coset_field *flat, coset_vector a,
                                                         coset_vector b)
{
    const int spare = 16 - flat->m;
    const coset_vector tail = _mm256_set1_epi16((short)(flat->modulus << spare));
    coset_vector product = vector_zero();
    a = _mm256_slli_epi16(a, spare);
    COSET_UNROLL
    for (int bit = FLAT_BITS - 1; bit >= 0; bit--) {
        product = (_mm256_add_epi16(product, product) ^ (a & bit_masks(b, bit))) ^
                  (tail & top_bit_masks(product));
    }
    return _mm256_srli_epi16(product, spare);
}

static void multiply(const coset_field *flat, coset_gf *out, const coset_gf *a, const coset_gf *b,
                     size_t count)
{
    size_t at = 0;
    if (count >= COSET_VECTOR_LANES) {
        const coset_vector_kernels *kernels = coset_x86_vector_kernels(NULL, flat->modulus);
        _Alignas(COSET_VECTOR_BYTES) coset_vector_plane left[FLAT_BITS];
        _Alignas(COSET_VECTOR_BYTES) coset_vector_plane right[FLAT_BITS];
        for (; count - at >= COSET_VECTOR_LANES; at += COSET_VECTOR_LANES) {
            kernels->slice(left, (const void *)(a + at), 1);
            kernels->slice(right, (const void *)(b + at), 1);
            kernels->mul(left, left, right, 1);
            kernels->unslice((void *)(out + at), left, 1);
        }
    }
    for (; count - at >= HALVES; at += HALVES) {
        vector_store(out + at, unsliced_product(flat, vector_load(a + at), vector_load(b + at)));
    }
    if (at < count) {
        const coset_vector pairs = _mm256_cmpgt_epi32(vector_of_words((uint32_t)(count - at)),
                                                      _mm256_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14));
        const coset_vector left = _mm256_maskload_epi32((const void *)(a + at), pairs);
        const coset_vector right = _mm256_maskload_epi32((const void *)(b + at), pairs);
        _mm256_maskstore_epi32((void *)(out + at), pairs, unsliced_product(flat, left, right));
    }
}

static void convert(coset_gf *out, const coset_gf *in, size_t count, const coset_gf *map,
                    unsigned bits)
{
    coset_vector images[FLAT_BITS];
    for (unsigned bit = 0; bit < FLAT_BITS; bit++) {
        images[bit] = _mm256_set1_epi16((short)(bit < bits ? map[bit] : 0));
    }
    for (size_t at = 0; at < count; at += HALVES) {
        const coset_vector given = vector_load(in + at);
        coset_vector image = vector_zero();
        COSET_UNROLL
        for (int bit = 0; bit < FLAT_BITS; bit++) {
            image ^= images[bit] & bit_masks(given, bit);
        }
        vector_store(out + at, image);
    }
}

/* ---- Dyadic blocks ---- */

static COSET_ALWAYS_INLINE coset_vector times_x(coset_vector symbols, const coset_field *base)
{
    const coset_vector doubled = _mm256_add_epi8(symbols, symbols);
    const coset_vector largest = _mm256_set1_epi8((char)((1 << base->m) - 1));
    return doubled ^ (_mm256_set1_epi8((char)base->modulus) & _mm256_cmpgt_epi8(doubled, largest));
}

/* Each symbol's products with the 16 low nibbles, and then with the high ones. */
static void tabulate_block(coset_vector *tables, const coset_field *base, const uint8_t *block,
                           size_t s)
{
    const coset_vector nibbles = _mm256_setr_epi64x(0x0706050403020100, 0x0F0E0D0C0B0A0908,
                                                    base->m == 5 ? 0x1000 : 0x30201000, 0);
    coset_vector multiples[BASE_BITS] = {nibbles};
    COSET_UNROLL
    for (size_t bit = 1; bit < BASE_BITS; bit++) {
        multiples[bit] = times_x(multiples[bit - 1], base);
    }
    for (size_t i = 0; i < s; i++) {
        const coset_vector bits = _mm256_set1_epi16(block[i]);
        coset_vector table = vector_zero();
        COSET_UNROLL
        for (int bit = 0; bit < BASE_BITS; bit++) {
            table ^= multiples[bit] & bit_masks(bits, bit);
        }
        tables[i] = table;
    }
}

static COSET_ALWAYS_INLINE void add_group_product(coset_vector *sum, const coset_dyadic_entry *in,
                                                  const coset_vector *tables)
{
    COSET_UNROLL
    for (size_t i = 0; i < GROUP; i++) {
        const coset_vector symbols = vector_load(&in[i]);
        const coset_vector low = low_nibbles(symbols);
        const coset_vector high = low_nibbles(_mm256_srli_epi16(symbols, 4));
        COSET_UNROLL
        for (size_t j = 0; j < GROUP; j++) {
            if ((i & j) == 0) {
                sum[i | j] ^= look_up(&tables[j], 0, low) ^ look_up(&tables[j], 1, high);
            }
        }
    }
}

static void dyadic_mul_add(const coset_field *base, coset_dyadic_entry *out,
                           const coset_dyadic_entry *in, const uint8_t *block, size_t s,
                           coset_dyadic_entry *scratch)
{
    coset_vector *const tables = (void *)scratch;
    tabulate_block(tables, base, block, s);
    for (size_t index = 0; index < s; index += GROUP) {
        coset_vector sum[GROUP];
        size_t part = 0;
        COSET_UNROLL
        for (size_t i = 0; i < GROUP; i++) {
            sum[i] = vector_load(&out[index + i]);
        }
        do {
            add_group_product(sum, &in[index ^ part], &tables[part]);
            part = (part - index) & index;
        } while (part != 0);
        COSET_UNROLL
        for (size_t i = 0; i < GROUP; i++) {
            vector_store(&out[index + i], sum[i]);
        }
    }
}

COSET_AVX2_END

const coset_dags_kernels coset_avx2_dags = {
    .multiply = multiply,
    .convert = convert,
    .solver_bytes = coset_avx2_dags_solver_bytes,
    .solve = coset_avx2_dags_solve,
    .dyadic_mul_add = dyadic_mul_add,
    .binary = &coset_avx2_encode,
    .clean_up = coset_avx2_wipe_stack,
};
