/* GF(2^64) and GF(2^96) on the CPU's wide carry-less core, which adds up products and reduces them
 * as they are read. */
#include "backend/rank_kernels.h"
#include "backend/soc/batch.h"
#include "common/wipe.h"
#include "field/instructions.h"

enum {
    BATCH_LIMBS = 8 /* of each operand: as many as the registers hold */
};

/* Loads all but the low limbs of `right`, which the product's instruction carries. */
static COSET_ALWAYS_INLINE void prepare(size_t limbs, coset_wide_state *core, const uint32_t *left,
                                        const uint32_t *right)
{
    (void)COSET_WIDE(core, COSET_WIDE_LOAD_LEFT, left[0], left[1]);
    if (limbs == 3) {
        (void)COSET_WIDE(core, COSET_WIDE_LOAD_TOPS, left[2], right[2]);
    }
}

/* out = addend + the core's sum. */
static COSET_ALWAYS_INLINE void store_sum(size_t limbs, coset_wide_state *core, coset_limb *out,
                                          const uint32_t *addend)
{
    uint32_t sum[COSET_MOST_LIMBS];
    if (limbs == 2) {
        sum[0] = COSET_WIDE(core, COSET_WIDE_READ64, 0, 0);
        sum[1] = COSET_WIDE(core, COSET_WIDE_READ64 + 1, 0, 0);
    } else {
        sum[0] = COSET_WIDE(core, COSET_WIDE_READ96, 0, 0);
        sum[1] = COSET_WIDE(core, COSET_WIDE_READ96 + 1, 0, 0);
        sum[2] = COSET_WIDE(core, COSET_WIDE_READ96 + 2, 0, 0);
    }
    out[0] = sum[0] ^ addend[0];
    out[1] = sum[1] ^ addend[1];
    if (limbs == 3) {
        out[2] = sum[2] ^ addend[2];
    }
}

static COSET_ALWAYS_INLINE void add_batch(size_t limbs, coset_wide_state *core, const coset_limb *a,
                                          const coset_limb *b, size_t count)
{
    uint32_t left[BATCH_LIMBS];
    uint32_t right[BATCH_LIMBS];
    load_words(left, a, count * limbs);
    load_words(right, b, count * limbs);
    COSET_UNROLL
    for (size_t at = 0; at < count * limbs; at += limbs) {
        prepare(limbs, core, left + at, right + at);
        (void)COSET_WIDE(core, COSET_WIDE_MULTIPLY_ADD, right[at], right[at + 1]);
    }
}

static COSET_ALWAYS_INLINE void add_product_in(size_t limbs, coset_limb *out,
                                               const coset_limb *matrix, const coset_limb *vector,
                                               size_t rows, size_t columns)
{
    const size_t batch = BATCH_LIMBS / limbs;
    const coset_limb *const batches_end = vector + (columns - columns % batch) * limbs;
    const coset_limb *const end = vector + columns * limbs;
    coset_wide_state core;
    for (; rows > 0; rows--, out += limbs) {
        const coset_limb *next = vector;
        uint32_t addend[COSET_MOST_LIMBS];
        (void)COSET_WIDE(&core, COSET_WIDE_CLEAR, 0, 0);
        for (; next != batches_end; next += batch * limbs, matrix += batch * limbs) {
            add_batch(limbs, &core, matrix, next, batch);
        }
        for (; next != end; next += limbs, matrix += limbs) {
            add_batch(limbs, &core, matrix, next, 1);
        }
        load_words(addend, out, limbs);
        store_sum(limbs, &core, out, addend);
    }
}

static COSET_ALWAYS_INLINE void add_multiple_in(size_t limbs, coset_limb *out,
                                                const coset_limb *factor, const coset_limb *in,
                                                size_t count)
{
    coset_wide_state core;
    uint32_t left[COSET_MOST_LIMBS];
    load_words(left, factor, limbs);
    (void)COSET_WIDE(&core, COSET_WIDE_CLEAR, 0, 0);
    for (const coset_limb *const end = in + count * limbs; in != end; in += limbs, out += limbs) {
        uint32_t right[COSET_MOST_LIMBS];
        uint32_t addend[COSET_MOST_LIMBS];
        load_words(right, in, limbs);
        load_words(addend, out, limbs);
        prepare(limbs, &core, left, right);
        (void)COSET_WIDE(&core, COSET_WIDE_MULTIPLY, right[0], right[1]);
        store_sum(limbs, &core, out, addend);
    }
}

static COSET_ALWAYS_INLINE void square_in(size_t limbs, coset_limb *elements, size_t count)
{
    const uint32_t zero[COSET_MOST_LIMBS] = {0};
    coset_wide_state core;
    (void)COSET_WIDE(&core, COSET_WIDE_CLEAR, 0, 0);
    for (const coset_limb *const end = elements + count * limbs; elements != end;
         elements += limbs) {
        uint32_t element[COSET_MOST_LIMBS];
        load_words(element, elements, limbs);
        prepare(limbs, &core, element, element);
        (void)COSET_WIDE(&core, COSET_WIDE_MULTIPLY, element[0], element[1]);
        store_sum(limbs, &core, elements, zero);
    }
}

#include "backend/rank_body.h"

static void wipe(void)
{
    coset_wide_state core;
    (void)COSET_WIDE(&core, COSET_WIDE_CLEAR, 0, 0);
    coset_wipe_stack();
}

const coset_rank_kernels coset_soc_rank = {add_product, add_multiple, square, wipe};
