/* GF(2^64) and GF(2^96) with PCLMULQDQ. A sum of products is reduced once. */
#include "backend/rank_kernels.h"
#include "backend/x86/avx2.h"

COSET_AVX2_BEGIN

/* An unreduced sum of products of 64-bit halves. GF(2^64) has only `low`. */
typedef struct {
    __m128i low;
    __m128i high;
    __m128i mixed; /* Karatsuba's third product */
} wide_sum;

static COSET_ALWAYS_INLINE __m128i load_element(size_t limbs, const coset_limb *element)
{
    const __m128i low = _mm_loadl_epi64((const void *)element);
    return limbs == 2 ? low : _mm_insert_epi32(low, (int)element[2], 2);
}

static COSET_ALWAYS_INLINE void store_element(size_t limbs, coset_limb *element, __m128i value)
{
    _mm_storel_epi64((void *)element, value);
    if (limbs == 3) {
        element[2] = (uint32_t)_mm_extract_epi32(value, 2);
    }
}

static COSET_ALWAYS_INLINE wide_sum product_of(size_t limbs, __m128i a, __m128i b)
{
    wide_sum product = {.low = _mm_clmulepi64_si128(a, b, 0x00)};
    if (limbs == 3) {
        product.high = _mm_clmulepi64_si128(a, b, 0x11);
        product.mixed = _mm_clmulepi64_si128(a ^ _mm_srli_si128(a, 8), b ^ _mm_srli_si128(b, 8), 0);
    }
    return product;
}

/* The bits above the element are not cleared. */
static COSET_ALWAYS_INLINE __m128i reduce(size_t limbs, wide_sum sum)
{
    if (limbs == 2) {
        const __m128i tail = _mm_cvtsi32_si128(COSET_GF64_TAIL);
        const __m128i folded = _mm_clmulepi64_si128(sum.low, tail, 0x01);
        return sum.low ^ folded ^ _mm_clmulepi64_si128(folded, tail, 0x01);
    }
    const __m128i tails = _mm_setr_epi32(COSET_GF96_TAIL, 0, 0, COSET_GF96_TAIL);
    const __m128i middle = sum.mixed ^ sum.low ^ sum.high;
    const __m128i top = sum.high ^ _mm_srli_si128(middle, 8);
    const __m128i folded =
        sum.low ^ _mm_slli_si128(middle, 8) ^ _mm_clmulepi64_si128(top, tails, 0x10);
    return folded ^ _mm_clmulepi64_si128(_mm_srli_si128(folded, 12), tails, 0x00);
}

static COSET_ALWAYS_INLINE void add_reduced(size_t limbs, coset_limb *out, wide_sum sum)
{
    store_element(limbs, out, load_element(limbs, out) ^ reduce(limbs, sum));
}

static COSET_ALWAYS_INLINE void add_product_in(size_t limbs, coset_limb *out,
                                               const coset_limb *matrix, const coset_limb *vector,
                                               size_t rows, size_t columns)
{
    for (; rows > 0; rows--, out += limbs, matrix += columns * limbs) {
        wide_sum sum = {.low = _mm_setzero_si128()};
        for (size_t at = 0; at != columns * limbs; at += limbs) {
            const wide_sum term = product_of(limbs, load_element(limbs, matrix + at),
                                             load_element(limbs, vector + at));
            sum.low ^= term.low;
            sum.high ^= term.high;
            sum.mixed ^= term.mixed;
        }
        add_reduced(limbs, out, sum);
    }
}

static COSET_ALWAYS_INLINE void add_multiple_in(size_t limbs, coset_limb *out,
                                                const coset_limb *factor, const coset_limb *in,
                                                size_t count)
{
    const __m128i by = load_element(limbs, factor);
    for (; count > 0; count--, out += limbs, in += limbs) {
        add_reduced(limbs, out, product_of(limbs, by, load_element(limbs, in)));
    }
}

static COSET_ALWAYS_INLINE void square_in(size_t limbs, coset_limb *elements, size_t count)
{
    for (; count > 0; count--, elements += limbs) {
        const __m128i element = load_element(limbs, elements);
        wide_sum product = product_of(limbs, element, element);
        product.mixed = product.low ^ product.high; /* a square has no cross terms */
        store_element(limbs, elements, reduce(limbs, product));
    }
}

#include "backend/rank_body.h"

COSET_AVX2_END

const coset_rank_kernels coset_avx2_rank = {add_product, add_multiple, square,
                                            coset_avx2_wipe_stack};
