/* Level i pairs the points that differ in bit 5 + i. From level 3 on, those lie in different
 * elements of `values`. Below that, exchanging halves between two neighbours brings them face to
 * face, and is never undone: hence the order of the values. */
#include "backend/x86/fft.h"

enum {
    INNER_LEVELS = COSET_VECTOR_BITS - COSET_LANE_BITS,
    WORDS = 1 << INNER_LEVELS /* in a vector; each stands for one coefficient */
};

COSET_AVX2_BEGIN

static unsigned levels_of(const coset_wide_fft_plan *plan)
{
    return plan->scalars.slice_bits;
}

static size_t wides_of(const coset_wide_fft_plan *plan)
{
    return ((size_t)1 << levels_of(plan)) / WORDS;
}

/* Lane j gets base^(j >> level). */
static void make_twist(coset_wide_fft_plan *plan, unsigned level, coset_gf base)
{
    const coset_field *field = &plan->scalars.field;
    coset_wide *twist = &plan->twist[level];
    coset_wide ones = coset_wide_zero;
    coset_wide factor;
    ones.plane[0] = ~vector_zero();
    wide_add_scalar(twist, &ones, base ^ 1U, positions_with_bit(level), field->m);
    for (unsigned bit = level + 1; bit < levels_of(plan); bit++) {
        base = coset_gf_mul(field, base, base);
        wide_add_scalar(&factor, &ones, base ^ 1U, positions_with_bit(bit), field->m);
        coset_wide_mul(twist, twist, &factor, field->m);
    }
}

static void make_lane_twiddle(coset_wide_fft_plan *plan, unsigned level)
{
    const coset_gf *at_basis = plan->scalars.level[level].at_basis;
    const unsigned m = plan->scalars.field.m;
    coset_wide *twiddle = &plan->lane_twiddle[level];
    *twiddle = coset_wide_zero;
    for (unsigned bit = 0; bit < COSET_LANE_BITS; bit++) {
        wide_add_scalar(twiddle, twiddle, at_basis[levels_of(plan) + bit], positions_with_bit(bit),
                        m);
    }
    /* Each exchange so far has put the next higher bit of the point in its own bit's place. */
    for (unsigned i = level; i < INNER_LEVELS; i++) {
        wide_add_scalar(twiddle, twiddle, at_basis[i + 1], positions_with_bit(COSET_LANE_BITS + i),
                        m);
    }
}

void coset_wide_fft_plan_init(coset_wide_fft_plan *plan, coset_field field, coset_point_order order)
{
    coset_fft_plan_init(&plan->scalars, field, field.m, order);
    coset_gf base = plan->scalars.level[0].norm;
    for (unsigned level = 0; level < levels_of(plan); level++) {
        const coset_gf next = plan->scalars.level[level].at_basis[level + 1];
        make_twist(plan, level, base);
        make_lane_twiddle(plan, level);
        base = coset_gf_mul(&field, next, next ^ 1U);
    }
}

void coset_wide_fft_arrange(coset_vector *bits, size_t vectors)
{
    for (size_t i = 0; i < vectors; i += 2) {
        COSET_UNROLL
        for (unsigned level = 1; level <= INNER_LEVELS; level++) {
            vector_exchange(&bits[i], &bits[i + 1], COSET_VECTOR_BITS - level);
        }
    }
}

void coset_wide_fft_restore(coset_vector *bits, size_t vectors)
{
    for (size_t i = 0; i < vectors; i += 2) {
        COSET_UNROLL
        for (unsigned level = 0; level < INNER_LEVELS; level++) {
            vector_exchange(&bits[i], &bits[i + 1], COSET_LANE_BITS + level);
        }
    }
}

/* Adds to each of the `targets` the position 2^bit above it, or below it. */
static COSET_ALWAYS_INLINE coset_vector add_neighbours(coset_vector plane, coset_vector targets,
                                                       unsigned bit, bool from_above)
{
    const int distance = 1 << bit;
    if (bit < 5) {
        return plane ^ (targets & (from_above ? _mm256_srli_epi64(plane, distance)
                                              : _mm256_slli_epi64(plane, distance)));
    }
    const coset_vector sources =
        _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7),
                         _mm256_set1_epi32((from_above ? distance : -distance) / 32));
    return plane ^ (targets & _mm256_permutevar8x32_epi32(plane, sources));
}

/* Divides blocks of 4 n coefficients by (x^2 + x)^n, for n = 2^bit. */
static COSET_ALWAYS_INLINE void divide_blocks(coset_wide *wide, unsigned bit, bool transposed,
                                              unsigned m)
{
    const coset_vector odd = positions_with_bit(bit);
    const coset_vector upper = positions_with_bit(bit + 1);
    const coset_vector last_targets = transposed ? odd & upper : odd & ~upper;
    COSET_UNROLL
    for (unsigned i = 0; i < COSET_GF_MAX_BITS; i++) {
        if (i < 12 || i < m) {
            const coset_vector plane =
                add_neighbours(wide->plane[i], upper & ~odd, bit, !transposed);
            wide->plane[i] = add_neighbours(plane, last_targets, bit, !transposed);
        }
    }
}

/* Of at most 2^levels coefficients. */
static COSET_NOINLINE void change_basis(const coset_wide_fft_plan *plan, coset_wide *coefficients,
                                        unsigned levels)
{
    const unsigned m = plan->scalars.field.m;
    for (unsigned level = 0; level < levels; level++) {
        coset_wide_mul(coefficients, coefficients, &plan->twist[level], m);
        for (unsigned bit = levels - 1; bit-- > level;) {
            divide_blocks(coefficients, bit, false, m);
        }
    }
}

void coset_wide_fft_moments_to_power_sums(const coset_wide_fft_plan *plan, coset_wide *sums)
{
    const unsigned m = plan->scalars.field.m;
    for (unsigned level = levels_of(plan); level-- > 0;) {
        for (unsigned bit = level; bit + 1 < levels_of(plan); bit++) {
            divide_blocks(sums, bit, true, m);
        }
        coset_wide_mul(sums, sums, &plan->twist[level], m);
    }
}

/* The twiddle factors of the block that starts at values[start]. */
static void find_twiddle(coset_wide *twiddle, const coset_wide_fft_plan *plan, unsigned level,
                         size_t start)
{
    const coset_gf *at_basis = plan->scalars.level[level].at_basis + INNER_LEVELS;
    coset_gf offset = 0;
    for (; start != 0; start &= start - 1) {
        offset ^= at_basis[__builtin_ctzll(start)];
    }
    wide_add_scalar(twiddle, &plan->lane_twiddle[level], offset, ~vector_zero(),
                    plan->scalars.field.m);
}

static COSET_ALWAYS_INLINE void exchange_planes(coset_wide *pair, unsigned bit, unsigned m)
{
    COSET_UNROLL
    for (unsigned i = 0; i < COSET_GF_MAX_BITS; i++) {
        if (i < 12 || i < m) {
            vector_exchange(&pair[0].plane[i], &pair[1].plane[i], bit);
        }
    }
}

static void exchange(coset_wide *pair, unsigned level, unsigned m)
{
    if (level == 0) {
        exchange_planes(pair, COSET_LANE_BITS, m);
    } else if (level == 1) {
        exchange_planes(pair, COSET_LANE_BITS + 1, m);
    } else if (level == 2) {
        exchange_planes(pair, COSET_LANE_BITS + 2, m);
    }
}

/* Products are left out where the upper half stands for no coefficient below `count`. */
static COSET_ALWAYS_INLINE void run_level(const coset_wide_fft_plan *plan, coset_wide *values,
                                          unsigned level, size_t count, bool transposed)
{
    const unsigned m = plan->scalars.field.m;
    const size_t half = level < INNER_LEVELS ? 1 : (size_t)1 << (level - INNER_LEVELS);
    coset_wide twiddle;
    for (size_t start = 0; start < wides_of(plan); start += 2 * half) {
        find_twiddle(&twiddle, plan, level, start);
        for (size_t j = 0; j < half; j++) {
            coset_wide *lower = &values[start + j];
            coset_wide *upper = lower + half;
            const bool needed = ((size_t)1 << level) + j * WORDS < count;
            if (transposed) {
                wide_add(lower, lower, upper, m);
                if (needed) {
                    coset_wide_mul_add(upper, lower, &twiddle, upper, m);
                }
                exchange(lower, level, m);
            } else {
                exchange(lower, level, m);
                if (needed) {
                    coset_wide_butterfly(lower, upper, &twiddle, m);
                } else {
                    wide_add(upper, upper, lower, m);
                }
            }
        }
    }
}

/* Gives each coefficient a word in every block of `block` values, which is what the levels above
 * the block's would do. */
static COSET_NOINLINE void spread(const coset_wide_fft_plan *plan, coset_wide *values,
                                  const coset_wide *coefficients, size_t block)
{
    const coset_vector own_bit = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    const unsigned m = plan->scalars.field.m;
    const size_t wides = wides_of(plan);
    for (size_t j = 0; j < wides; j++) {
        const char *bytes = (const char *)coefficients + (j & (block - 1));
        COSET_UNROLL
        for (size_t i = 0; i < COSET_GF_MAX_BITS; i++) {
            if (i < 12 || i < m) {
                const coset_vector bits = _mm256_set1_epi8(bytes[i * COSET_VECTOR_BYTES]);
                values[j].plane[i] = _mm256_cmpeq_epi32(bits & own_bit, own_bit);
            }
        }
    }
}

void coset_wide_fft_evaluate(const coset_wide_fft_plan *plan, coset_wide *values,
                             coset_wide *coefficients, size_t count)
{
    unsigned levels = INNER_LEVELS;
    while ((size_t)1 << levels < count) {
        levels++;
    }
    change_basis(plan, coefficients, levels);
    spread(plan, values, coefficients, (size_t)1 << (levels - INNER_LEVELS));
    for (unsigned level = levels; level-- > 0;) {
        run_level(plan, values, level, count, false);
    }
}

void coset_wide_fft_moments(const coset_wide_fft_plan *plan, coset_wide *sums, coset_wide *values,
                            size_t count)
{
    const unsigned m = plan->scalars.field.m;
    for (unsigned level = 0; level < levels_of(plan); level++) {
        run_level(plan, values, level, count, true);
    }
    *sums = coset_wide_zero;
    for (size_t j = 0; j * WORDS < count; j++) {
        const uint8_t wanted = (uint8_t)((1U << min_size(WORDS, count - j * WORDS)) - 1);
        for (unsigned i = 0; i < m; i++) {
            ((uint8_t *)&sums->plane[i])[j] = vector_word_parities(values[j].plane[i]) & wanted;
        }
    }
}

COSET_AVX2_END
