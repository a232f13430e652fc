/* The parity-check matrix is (A | B) with A square, padded as in portable/parity_check.h.
 * A is reduced first, so a seed that fails has cost no work on B. Its row operations are kept,
 * and turn B into the public key. */
#include "backend/portable/parity_check.h"
#include "backend/portable/window.h"
#include "backend/x86/elimination.h"
#include "backend/x86/keygen.h"
#include "backend/x86/wide.h"
#include "common/observer.h"

enum {
    STRIP_WORDS = COSET_WIDE_LANES / 32
};

typedef struct {
    size_t panels;       /* words in a row of A */
    size_t tiles;        /* in a strip */
    size_t left_strips;  /* A, and the 32 columns after it where pivots may lie */
    size_t right_strips; /* B */
    size_t row_bytes;    /* of the public key */
} shape;

typedef struct {
    const coset_keygen_job *job;
    shape size;
    coset_words *panel; /* a word for each row, and as many for the next panel */
    coset_tile_tables *tables;
    coset_tile_step *steps; /* for each panel and tile */
    coset_tile *strips;     /* of A, and later of B */
    uint8_t *band;          /* a tile's rows of the public key */
} solver;

static shape shape_of(const coset_goppa_code *code)
{
    const size_t panels = words_for_bits(goppa_rows(code));
    return (shape){
        .panels = panels,
        .tiles = panels * COSET_PANEL_TILES,
        .left_strips = panels / STRIP_WORDS + 1,
        .right_strips = (goppa_dimension(code) + COSET_WIDE_LANES - 1) / COSET_WIDE_LANES,
        .row_bytes = bytes_for_bits(goppa_dimension(code)),
    };
}

uint32_t coset_avx2_public_key_scratch_bytes(const coset_goppa_code *code)
{
    const shape size = shape_of(code);
    const size_t bytes_per_tile =
        2 * sizeof(coset_words) + sizeof(coset_tile_tables) +
        size.panels * sizeof(coset_tile_step) +
        max_size(size.left_strips, size.right_strips) * sizeof(coset_tile);
    return (uint32_t)(size.tiles * bytes_per_tile + COSET_TILE_ROWS * size.row_bytes);
}

static void lay_out(solver *s, const coset_keygen_job *job)
{
    const shape size = shape_of(job->code);
    s->job = job;
    s->size = size;
    s->panel = job->scratch;
    s->tables = (coset_tile_tables *)(s->panel + 2 * size.tiles);
    s->steps = (coset_tile_step *)(s->tables + size.tiles);
    s->strips = (coset_tile *)(s->steps + size.panels * size.tiles);
    s->band = (uint8_t *)(s->strips + max_size(size.left_strips, size.right_strips) * size.tiles);
}

COSET_AVX2_BEGIN

/* Returns the lanes that hold a column of the code. */
static COSET_NOINLINE coset_vector load_support(coset_wide *alpha, const coset_goppa_code *code,
                                                const uint16_t *pi, size_t first_column)
{
    const size_t padding = parity_check_padding(code);
    coset_gf points[COSET_WIDE_LANES] = {0};
    uint8_t present[COSET_VECTOR_BYTES] = {0};
    coset_wide reversed;
    for (size_t lane = 0; lane < COSET_WIDE_LANES; lane++) {
        const size_t column = first_column + lane;
        if (column >= padding && column < padding + code->n) {
            points[lane] = pi[column - padding];
            present[lane / 8] |= (uint8_t)(1U << lane % 8);
        }
    }
    coset_wide_pack(&reversed, points);
    for (unsigned b = 0; b < code->m; b++) {
        alpha->plane[code->m - 1 - b] = reversed.plane[b];
    }
    return vector_load(present);
}

static COSET_NOINLINE void fill_strip(const solver *s, coset_tile *strip, const uint8_t *goppa,
                                      const uint16_t *pi, size_t first_column)
{
    const coset_goppa_code *code = s->job->code;
    coset_wide alpha;
    coset_wide value;
    coset_wide entries;
    const coset_vector present = load_support(&alpha, code, pi, first_column);
    wide_add_scalar(&value, &coset_wide_zero, 1, present, code->m);
    for (size_t i = code->t; i-- > 0;) {
        coset_wide_mul(&value, &value, &alpha, code->m);
        wide_add_scalar(&value, &value, load_le16(goppa + 2 * i), present, code->m);
    }
    coset_wide_invert(&entries, &value, 1, code->m);

    coset_vector *row = (coset_vector *)strip;
    for (size_t i = 0; i < parity_check_padding(code); i++) {
        *row++ = _mm256_setr_epi32(first_column == 0 ? 1 << i : 0, 0, 0, 0, 0, 0, 0, 0);
    }
    for (size_t i = 0; i < code->t; i++) {
        for (unsigned b = 0; b < code->m; b++) {
            *row++ = entries.plane[b];
        }
        coset_wide_mul(&entries, &entries, &alpha, code->m);
    }
    for (size_t i = 0; i < s->size.tiles; i++) {
        coset_tile_turn(&strip[i], &strip[i]);
    }
}

static void fill(const solver *s, size_t strips, const uint8_t *goppa, const uint16_t *pi,
                 size_t first_column)
{
    for (size_t i = 0; i < strips; i++) {
        fill_strip(s, s->strips + i * s->size.tiles, goppa, pi,
                   first_column + i * COSET_WIDE_LANES);
    }
}

static COSET_NOINLINE void read_panel(const solver *s, coset_words *out, size_t panel)
{
    const coset_tile *strip = s->strips + panel / STRIP_WORDS * s->size.tiles;
    for (size_t i = 0; i < s->size.tiles; i++) {
        coset_tile rows;
        coset_tile_turn(&rows, &strip[i]);
        for (size_t r = 0; r < COSET_TILE_ROWS; r++) {
            ((coset_raw_word *)&out[i])[r] =
                ((const coset_raw_word *)&rows.vector[r])[panel % STRIP_WORDS];
        }
    }
}

static uint64_t window_of(const solver *s, size_t row)
{
    const coset_raw_word *words = (const coset_raw_word *)s->panel;
    return words[row] | (uint64_t)words[s->size.tiles * COSET_TILE_ROWS + row] << 32;
}

/* Brings the last 32 pivots' columns into the last panel, which has been read. */
static COSET_NOINLINE void move_last_pivots(const solver *s, uint16_t *pi,
                                            uint8_t pivots[COSET_PIVOT_BYTES])
{
    const size_t rows = s->size.tiles * COSET_TILE_ROWS;
    uint64_t window[COSET_PANEL];
    uint64_t columns[COSET_PANEL];
    read_panel(s, s->panel + s->size.tiles, s->size.panels);
    for (size_t i = 0; i < COSET_PANEL; i++) {
        window[i] = window_of(s, rows - COSET_PANEL + i);
    }
    coset_window_pivots(window, columns);
    for (size_t row = 0; row < rows; row++) {
        ((coset_raw_word *)s->panel)[row] = window_select(window_of(s, row), columns);
    }
    window_swap_points(pi + goppa_rows(s->job->code) - COSET_PANEL, columns, pivots);
}

static void apply_panel(const solver *s, size_t panel, size_t first_strip, size_t end_strip)
{
    coset_panel_apply(s->strips + first_strip * s->size.tiles, end_strip - first_strip,
                      s->steps + panel * s->size.tiles, s->tables, panel * COSET_PANEL_TILES,
                      s->size.tiles);
}

static int reduce_left(const solver *s, bool semi_systematic, uint16_t *pi,
                       uint8_t pivots[COSET_PIVOT_BYTES])
{
    for (size_t panel = 0; panel < s->size.panels; panel++) {
        if (coset_notify(s->job->observer, "elimination") != COSET_OK) {
            return COSET_ERROR_CANCELLED;
        }
        read_panel(s, s->panel, panel);
        if (semi_systematic && panel == s->size.panels - 1) {
            move_last_pivots(s, pi, pivots);
        }
        const uint32_t full_rank = coset_panel_solve(s->steps + panel * s->size.tiles, s->panel,
                                                     panel * COSET_PANEL_TILES, s->size.tiles);
        /* Declassified: a rejected candidate is never used. */
        if (!ct_declassify_mask(full_rank)) {
            return COSET_REJECTED;
        }
        apply_panel(s, panel, (panel + 1) / STRIP_WORDS, s->size.left_strips);
    }
    return COSET_OK;
}

static COSET_NOINLINE int write_rows(const solver *s, size_t tile, const coset_sink *sink)
{
    const size_t row_bytes = s->size.row_bytes;
    const size_t padding = parity_check_padding(s->job->code);
    const size_t skipped = padding - min_size(padding, tile * COSET_TILE_ROWS);
    for (size_t strip = 0; strip < s->size.right_strips; strip++) {
        const size_t offset = strip * COSET_VECTOR_BYTES;
        coset_tile rows;
        coset_tile_turn(&rows, &s->strips[strip * s->size.tiles + tile]);
        for (size_t r = 0; r < COSET_TILE_ROWS; r++) {
            copy_bytes(s->band + r * row_bytes + offset, &rows.vector[r],
                       min_size(COSET_VECTOR_BYTES, row_bytes - offset));
        }
    }
    const uint8_t *data = s->band + skipped * row_bytes;
    const size_t length = (COSET_TILE_ROWS - skipped) * row_bytes;
    /* Declassified: this is the public key. */
    COSET_DECLASSIFY(data, length);
    return sink->write(sink->user, data, length) == 0 ? COSET_OK : COSET_ERROR_STREAM;
}

int coset_avx2_public_key(const coset_keygen_job *job, bool semi_systematic, const uint8_t *goppa,
                          uint16_t *pi, uint8_t pivots[COSET_PIVOT_BYTES], const coset_sink *sink)
{
    solver s;
    lay_out(&s, job);
    store_le32(pivots, UINT32_MAX);
    store_le32(pivots + 4, 0);

    fill(&s, s.size.left_strips, goppa, pi, 0);
    int status = reduce_left(&s, semi_systematic, pi, pivots);
    if (status != COSET_OK) {
        return status;
    }
    fill(&s, s.size.right_strips, goppa, pi, s.size.panels * COSET_PANEL);
    for (size_t panel = 0; panel < s.size.panels && status == COSET_OK; panel++) {
        apply_panel(&s, panel, 0, s.size.right_strips);
        status = coset_notify(job->observer, "public key");
    }
    for (size_t tile = parity_check_padding(job->code) / COSET_TILE_ROWS;
         tile < s.size.tiles && status == COSET_OK; tile++) {
        status = write_rows(&s, tile, sink);
    }
    return status;
}

COSET_AVX2_END
