/* Parallel-CFS's kernels in plain C, with as many attempts at once as a pointer has bits. */
#include "backend/cfs_kernels.h"
#include "common/wipe.h"

typedef uintptr_t word;
#define WORD_OF(mask) ((word)(intptr_t)(int32_t)(mask))
#define WORD_REGISTER "r"
#include "backend/portable/cfs_sliced.h"

/* With operand bits three apart, a column of an integer product sums at most seven ones, so its
 * carries die before the next column that counts. */
static COSET_ALWAYS_INLINE uint32_t multiply_in(uint32_t a, uint32_t b, uint32_t modulus,
                                                unsigned m)
{
    const uint64_t every_third = 0x1249249249249;
    uint64_t value = 0;
    COSET_UNROLL
    for (unsigned phase = 0; phase < 3; phase++) {
        uint64_t sum = 0;
        COSET_UNROLL
        for (unsigned i = 0; i < 3; i++) {
            sum ^= (a & every_third << i) * (b & every_third << (phase + 3 - i) % 3);
        }
        value |= sum & every_third << phase;
    }
    uint32_t low = coset_cfs_truncate(m, (uint32_t)value);
    uint32_t excess = (uint32_t)(value >> m);
    /* Each fold leaves an excess that is shorter by m - 6 bits or more. */
    COSET_UNROLL
    for (unsigned gone = 0; gone < m - 1; gone += m - 6) {
        COSET_UNROLL
        for (unsigned term = 0; term < 7; term++) {
            low ^= (modulus >> term & 1) != 0 ? excess << term : 0;
        }
        excess = low >> m;
        low = coset_cfs_truncate(m, low);
    }
    return low;
}

/* A 16-bit CPU calls a routine for 64-bit products, whose time depends on their carries. */
static COSET_ALWAYS_INLINE uint32_t multiply_by_steps(uint32_t a, uint32_t b, uint32_t modulus,
                                                      unsigned m)
{
    uint32_t sum = 0;
    for (unsigned i = 0; i < m; i++, b >>= 1) {
        sum ^= a & ct_bit_mask(b, 0);
        a = a << 1 ^ (modulus & ct_bit_mask(a, m - 1));
    }
    return sum;
}

#define DEFINE_MULTIPLY(m, modulus)                                   \
    static uint32_t multiply_##m(uint32_t a, uint32_t b)              \
    {                                                                 \
        return sizeof(word) < 4 ? multiply_by_steps(a, b, modulus, m) \
                                : multiply_in(a, b, modulus, m);      \
    }
COSET_CFS_FIELDS(DEFINE_MULTIPLY)

coset_cfs_multiply coset_portable_cfs_multiplier(unsigned m)
{
#define CHOOSE_MULTIPLY(degree, modulus) m == (degree) ? multiply_##degree:
    return COSET_CFS_FIELDS(CHOOSE_MULTIPLY) NULL;
}

static int search(const coset_cfs_job *job, uint32_t first, uint32_t count, void *scratch,
                  uint32_t *found)
{
    *found = search_sliced(job, first, count, scratch);
    coset_wipe_stack();
    return COSET_OK;
}

const coset_cfs_kernels coset_portable_cfs = {coset_portable_cfs_multiplier, sliced_plan, search};
