/* Products use the method of the four Russians with its tables in registers. Each nibble of a
 * turned tile is four rows of one column, so one byte shuffle multiplies 32 columns by an 8 x 4
 * matrix: four times the work of a masked addition, and still no secret address. */
#include "backend/x86/elimination.h"

enum {
    NIBBLES = COSET_PANEL / 4
};

COSET_AVX2_BEGIN

void coset_tile_turn(coset_tile *out, const coset_tile *in)
{
    coset_tile held = *in;
    COSET_UNROLL
    for (unsigned bit = 0; bit < 3; bit++) {
        COSET_UNROLL
        for (unsigned row = 0; row < COSET_TILE_ROWS; row++) {
            if ((row >> bit & 1) == 0) {
                vector_exchange(&held.vector[row], &held.vector[row | 1U << bit], bit);
            }
        }
    }
    *out = held;
}

/* Every word gets the least of the eight, or their sum. */
static COSET_ALWAYS_INLINE coset_words fold(coset_words words, bool least)
{
    COSET_UNROLL
    for (uint32_t distance = 4; distance > 0; distance /= 2) {
        const coset_words other = words_at(words, word_indices(0) ^ distance);
        if (least) {
            words = words_min(words, other);
        } else {
            words ^= other;
        }
    }
    return words;
}

/* Makes pivot `bit` from its own row and the first row that has the bit, and clears the bit in all
 * rows. Returns the pivot. */
static uint32_t take_pivot(coset_tile_step *steps, coset_words *panel, size_t tiles, unsigned bit)
{
    coset_words first = ~(coset_words){0};
    coset_words pivot = {0};
    for (size_t i = 0; i < tiles; i++) {
        first = words_min(first, word_indices(i) | ~words_bit_mask(panel[i], bit));
    }
    first = fold(first, true);
    for (size_t i = 0; i < tiles; i++) {
        const coset_words chosen =
            (coset_words)((word_indices(i) == first) | (word_indices(i) == bit));
        pivot ^= panel[i] & chosen;
        steps[i].gives |= chosen & 1U << bit;
    }
    pivot = fold(pivot, false);
    /* A cleared bit stays set, as the record that this pivot was added to its row. */
    for (size_t i = 0; i < tiles; i++) {
        panel[i] ^= pivot & ~1U << bit & words_bit_mask(panel[i], bit);
    }
    ((coset_raw_word *)panel)[bit] = 0;
    return pivot[0];
}

/* Adds pivot row `bit` to those of `targets`, by changing what they are made of. */
static void add_pivot_row(coset_tile_step *steps, size_t tiles, unsigned bit, uint32_t targets)
{
    for (size_t i = 0; i < tiles; i++) {
        steps[i].gives ^= targets & words_bit_mask(steps[i].gives, bit);
    }
}

uint32_t coset_panel_solve(coset_tile_step *steps, coset_words *panel, size_t first, size_t tiles)
{
    coset_words pivots[COSET_PANEL_TILES];
    uint32_t full_rank = UINT32_MAX;
    for (size_t i = 0; i < tiles; i++) {
        steps[i].gives = (coset_words){0};
        COSET_UNROLL
        for (unsigned bit = 0; bit < COSET_PANEL; bit++) {
            steps[i].takes[bit] = words_bits(panel[i], bit);
        }
    }
    for (unsigned bit = 0; bit < COSET_PANEL; bit++) {
        const uint32_t pivot = take_pivot(steps + first, panel + first, tiles - first, bit);
        ((coset_raw_word *)pivots)[bit] = pivot;
        full_rank &= ct_bit_mask(pivot, bit);
    }
    /* The pivots hold L and U, whose product is what `gives` makes so far. Undo L, then U. */
    for (unsigned step = 0; step < 2 * COSET_PANEL; step++) {
        const bool lower = step < COSET_PANEL;
        const unsigned bit = lower ? step : 2 * COSET_PANEL - 1 - step;
        uint32_t column = 0;
        for (unsigned i = 0; i < COSET_PANEL_TILES; i++) {
            column |= (uint32_t)words_bits(pivots[i], bit) << i * COSET_TILE_ROWS;
        }
        add_pivot_row(steps + first, tiles - first, bit,
                      column & (lower ? ~1U << bit : (1U << bit) - 1));
    }
    return full_rank;
}

/* Entry v is the sum of byte start + b * stride of `bytes` for each bit b of v. */
static COSET_ALWAYS_INLINE __m128i subset_sums(__m128i bytes, unsigned start, unsigned stride)
{
    const __m128i subsets = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m128i sums = _mm_setzero_si128();
    COSET_UNROLL
    for (unsigned b = 0; b < 4; b++) {
        const __m128i absent =
            _mm_cmpeq_epi8(subsets & _mm_set1_epi8((char)(1 << b)), _mm_setzero_si128());
        sums ^= _mm_shuffle_epi8(bytes, absent | _mm_set1_epi8((char)(start + b * stride)));
    }
    return sums;
}

static void make_tables(coset_tile_tables *tables, const coset_tile_step *step)
{
    COSET_UNROLL
    for (unsigned i = 0; i < NIBBLES; i++) {
        tables->gives[i] = subset_sums(((const __m128i *)&step->gives)[i / 4], i % 4, 4);
        tables->takes[i] = subset_sums(((const __m128i *)step->takes)[i / 4], 4 * (i % 4), 1);
    }
}

static COSET_ALWAYS_INLINE coset_vector nibble_of(coset_vector bytes, unsigned half)
{
    return _mm256_srli_epi16(bytes, 4 * (int)half) & _mm256_set1_epi8(0x0F);
}

static COSET_ALWAYS_INLINE coset_vector look_up(const __m128i *table, coset_vector nibbles)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(*table), nibbles);
}

/* Two vectors of each tile at a time, so that their eight sums stay in registers. */
static COSET_NOINLINE void make_pivot_rows(coset_tile *pivots, const coset_tile *strip,
                                           const coset_tile_tables *tables, size_t tiles)
{
    for (unsigned v = 0; v < COSET_TILE_ROWS; v += 2) {
        coset_vector sum[COSET_PANEL_TILES][2] = {{{0}}};
        for (size_t i = 0; i < tiles; i++) {
            COSET_UNROLL
            for (unsigned half = 0; half < 2; half++) {
                const coset_vector left = nibble_of(strip[i].vector[v], half);
                const coset_vector right = nibble_of(strip[i].vector[v + 1], half);
                COSET_UNROLL
                for (unsigned p = 0; p < COSET_PANEL_TILES; p++) {
                    const __m128i *table = &tables[i].gives[half * COSET_PANEL_TILES + p];
                    sum[p][0] = vector_opaque(sum[p][0] ^ look_up(table, left));
                    sum[p][1] = vector_opaque(sum[p][1] ^ look_up(table, right));
                }
            }
        }
        COSET_UNROLL
        for (unsigned p = 0; p < COSET_PANEL_TILES; p++) {
            pivots[p].vector[v] = sum[p][0];
            pivots[p].vector[v + 1] = sum[p][1];
        }
    }
}

static COSET_NOINLINE void add_pivot_rows(coset_tile *strip, const coset_tile *pivots,
                                          const coset_tile_tables *tables, size_t tiles)
{
    coset_tile nibbles[NIBBLES];
    for (unsigned n = 0; n < NIBBLES; n++) {
        for (unsigned v = 0; v < COSET_TILE_ROWS; v++) {
            nibbles[n].vector[v] = nibble_of(pivots[n / 2].vector[v], n % 2);
        }
    }
    for (size_t i = 0; i < tiles; i++) {
        coset_vector sum[COSET_TILE_ROWS];
        COSET_UNROLL
        for (unsigned v = 0; v < COSET_TILE_ROWS; v++) {
            sum[v] = strip[i].vector[v];
        }
        COSET_UNROLL
        for (unsigned n = 0; n < NIBBLES; n++) {
            COSET_UNROLL
            for (unsigned v = 0; v < COSET_TILE_ROWS; v++) {
                sum[v] = vector_opaque(sum[v] ^ look_up(&tables[i].takes[n], nibbles[n].vector[v]));
            }
        }
        COSET_UNROLL
        for (unsigned v = 0; v < COSET_TILE_ROWS; v++) {
            strip[i].vector[v] = sum[v];
        }
        /* Else the compiler would copy all the nibbles to a second place on the stack. */
        __asm__("" : "+m"(nibbles));
    }
}

void coset_panel_apply(coset_tile *strips, size_t count, const coset_tile_step *steps,
                       coset_tile_tables *tables, size_t first, size_t tiles)
{
    coset_tile pivots[COSET_PANEL_TILES];
    for (size_t i = 0; i < tiles; i++) {
        make_tables(&tables[i], &steps[i]);
    }
    for (coset_tile *strip = strips; strip < strips + count * tiles; strip += tiles) {
        make_pivot_rows(pivots, strip + first, tables + first, tiles - first);
        add_pivot_rows(strip, pivots, tables, tiles);
        copy_bytes(strip + first, pivots, sizeof pivots);
    }
}

COSET_AVX2_END
