/* The method of portable/control_bits.c, which routes one permutation after another to stay in a
 * small cache. Here all those of one depth stay interleaved and are routed together, so that even
 * the smallest fill the vectors. */
#include "backend/x86/keygen.h"
#include "backend/x86/sort.h"
#include "code/goppa_sizes.h"
#include "common/observer.h"

enum {
    ARRAYS = 5
};

/* 2^depth permutations of 2^bits points. Point x of each is at an index whose top bits are x. */
typedef struct {
    unsigned depth;
    unsigned bits;
    size_t vectors;
    coset_words *packed;
    coset_words *inverse;
    coset_words *step;
    coset_words *least;
    coset_words *moved;
} router;

uint32_t coset_avx2_control_bits_scratch_bytes(const coset_goppa_code *code)
{
    return (uint32_t)(ARRAYS * goppa_points(code) * sizeof(uint32_t));
}

COSET_AVX2_BEGIN

static COSET_ALWAYS_INLINE coset_words points_in(const router *r, size_t vector)
{
    return word_indices(vector) >> r->depth;
}

static COSET_ALWAYS_INLINE coset_words point_of(const router *r, coset_words packed)
{
    return packed & ((1U << r->bits) - 1);
}

/* array[x ^ 1] for the points x of one vector. */
static COSET_ALWAYS_INLINE coset_words neighbours(const router *r, const coset_words *array,
                                                  size_t vector)
{
    const uint32_t stride = 1U << r->depth;
    return words_at(array[vector ^ stride >> COSET_WORD_LANE_BITS], word_indices(0) ^ stride);
}

static void sort_packed(const router *r)
{
    coset_avx2_sort(r->packed, r->depth + r->bits, r->depth);
}

/* out[where[x]] = values[x]. `out` may be either input. */
static void scatter(router r, coset_words *out, const coset_words *where, const coset_words *values)
{
    for (size_t i = 0; i < r.vectors; i++) {
        r.packed[i] = where[i] << r.bits | values[i];
    }
    sort_packed(&r);
    for (size_t i = 0; i < r.vectors; i++) {
        out[i] = point_of(&r, r.packed[i]);
    }
}

/* Sets out[step[x]] = least[x] and, all at once, step[step[x]] = step[x ^ 1] ^ flip.
 * The new `step` also stays in the low bits of `packed`. */
static void advance(router r, coset_words *out, uint32_t flip)
{
    const bool three_fit = 3 * r.bits <= 32;
    if (!three_fit) {
        scatter(r, out, r.step, r.least);
    }
    for (size_t i = 0; i < r.vectors; i++) {
        coset_words key = r.step[i];
        if (three_fit) {
            key = key << r.bits | r.least[i];
        }
        r.packed[i] = key << r.bits | (neighbours(&r, r.step, i) ^ flip);
    }
    sort_packed(&r);
    for (size_t i = 0; i < r.vectors; i++) {
        r.step[i] = point_of(&r, r.packed[i]);
        if (three_fit) {
            out[i] = point_of(&r, r.packed[i] >> r.bits);
        }
    }
}

/* Writes the low bit of array[x] for every even x. */
static void write_layer(router r, uint8_t *layer, const coset_words *array)
{
    const uint32_t stride = 1U << r.depth;
    const coset_words even_lanes = word_indices(0) + (word_indices(0) & ~(stride - 1));
    const coset_words from_second = words_bit_mask(even_lanes, COSET_WORD_LANE_BITS);
    const size_t skipped = max_size(1, stride >> COSET_WORD_LANE_BITS);
    for (size_t i = 0; i < r.vectors; i = (i + skipped + 1) & ~skipped) {
        *layer++ = words_bits(words_select(from_second, words_at(array[i + 1], even_lanes),
                                           words_at(array[i], even_lanes)),
                              0);
    }
}

/* Takes the permutations in `step`, and leaves their halves there. */
static void route(router r, uint8_t *first_layer, uint8_t *last_layer)
{
    for (size_t i = 0; i < r.vectors; i++) {
        r.least[i] = points_in(&r, i);
    }
    advance(r, r.inverse, 0);
    for (size_t i = 0; i < r.vectors; i++) {
        r.step[i] = point_of(&r, neighbours(&r, r.packed, i));
    }
    for (unsigned round = 1; round < r.bits; round++) {
        advance(r, r.moved, 1);
        for (size_t i = 0; i < r.vectors; i++) {
            r.least[i] = words_min(r.least[i], r.moved[i]);
        }
    }
    write_layer(r, first_layer, r.least);
    /* The cycles of two neighbours have neighbours as their least points. */
    for (size_t i = 0; i < r.vectors; i++) {
        r.moved[i] = (points_in(&r, i) & ~1U) | (r.least[i] & 1);
    }
    scatter(r, r.moved, r.inverse, r.moved);
    write_layer(r, last_layer, r.moved);
    for (size_t i = 0; i < r.vectors; i++) {
        const coset_words swapped = words_bit_mask(r.moved[i] ^ points_in(&r, i), 0);
        r.step[i] = words_select(swapped, neighbours(&r, r.moved, i), r.moved[i]) >> 1;
    }
}

int coset_avx2_control_bits(const coset_keygen_job *job, uint16_t *pi, uint8_t *control)
{
    const size_t layer_bytes = goppa_points(job->code) / 16;
    uint8_t *middle_layer = control + (job->code->support_bits - 1U) * layer_bytes;
    router r = {.bits = job->code->support_bits,
                .vectors = goppa_points(job->code) >> COSET_WORD_LANE_BITS,
                .packed = job->scratch};
    r.inverse = r.packed + r.vectors;
    r.step = r.inverse + r.vectors;
    r.least = r.step + r.vectors;
    r.moved = r.least + r.vectors;

    for (size_t i = 0; i < goppa_points(job->code); i++) {
        ((coset_raw_word *)r.step)[i] = pi[i];
    }
    for (; r.bits > 1; r.bits--, r.depth++) {
        const size_t from_middle = (r.bits - 1) * layer_bytes;
        if (coset_notify(job->observer, "control bits") != COSET_OK) {
            return COSET_ERROR_CANCELLED;
        }
        route(r, middle_layer - from_middle, middle_layer + from_middle);
    }
    write_layer(r, middle_layer, r.step);
    return COSET_OK;
}

COSET_AVX2_END
