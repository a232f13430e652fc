#include "decoders.h"

#include <string.h>

enum {
    T = STUDY_T,
    UNREDUCED = T - T / 2 /* the terms whose squares have degree below t */
};

static COSET_ALWAYS_INLINE void add_multiple(uint32_t *restrict sum, uint32_t factor,
                                             const uint32_t *restrict terms, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        sum[i] ^= tower_mul(factor, terms[i]);
    }
}

static void times_z(uint32_t *restrict out, const uint32_t *restrict in, const uint32_t *monic)
{
    out[0] = 0;
    memcpy(out + 1, in, (T - 1) * sizeof *in);
    add_multiple(out, in[T - 1], monic, T);
}

void study_cfs_square_z(const uint32_t *monic, unsigned last, uint32_t (*powers)[T])
{
    uint32_t high[T - 1][T]; /* z^t to z^(2t-2) */
    memcpy(high[0], monic, sizeof high[0]);
    for (unsigned i = 1; i < T - 1; i++) {
        times_z(high[i], high[i - 1], monic);
    }
    unsigned step = 0;
    for (; 1U << step < T; step++) {
        memset(powers[step], 0, sizeof powers[step]);
        powers[step][1U << step] = 1;
    }
    memcpy(powers[step], high[(1U << step) - T], sizeof powers[step]);
    for (; step < last; step++) {
        uint32_t next[T] = {0};
        for (unsigned i = 0; i < UNREDUCED; i++) {
            next[2 * i] = tower_square(powers[step][i]);
        }
        for (unsigned i = UNREDUCED; i < T; i++) {
            add_multiple(next, tower_square(powers[step][i]), high[2 * i - T], T);
        }
        memcpy(powers[step + 1], next, sizeof next);
    }
}

void study_cfs_code_complete(study_cfs_code *code)
{
    uint32_t powers[STUDY_M * T][T];
    study_cfs_square_z(code->goppa, STUDY_M * T - 1, powers);
    memcpy(code->root_of_z[0], powers[STUDY_M * T - 1], sizeof code->root_of_z[0]);
    for (unsigned i = 1; i < T / 2; i++) {
        times_z(code->root_of_z[i], code->root_of_z[i - 1], code->goppa);
    }
}

/* Gives g(point), and the monic (g(z) - g(point)) / (z - point). */
static COSET_ALWAYS_INLINE uint32_t horner(const study_cfs_code *code, uint32_t point,
                                           uint32_t *quotient)
{
    uint32_t value = point ^ code->goppa[T - 1];
    for (unsigned i = T - 1; i-- > 0;) {
        quotient[i] = value;
        value = tower_mul(value, point) ^ code->goppa[i];
    }
    return value;
}

/* The paper's equation 4. */
static void add_alternant(const study_cfs_code *code, uint32_t point, study_cfs_syndrome *syndrome)
{
    uint32_t quotient[T - 1];
    uint32_t term = tower_inverse(tower_square(horner(code, point, quotient)));
    syndrome->term[0] ^= term;
    for (unsigned i = 1; i < 2 * T; i++) {
        term = tower_mul(term, point);
        syndrome->term[i] ^= term;
    }
}

/* The paper's equation 2. */
static void add_goppa(const study_cfs_code *code, uint32_t point, study_cfs_syndrome *syndrome)
{
    uint32_t quotient[T - 1];
    const uint32_t scale = tower_inverse(horner(code, point, quotient));
    add_multiple(syndrome->term, scale, quotient, T - 1);
    syndrome->term[T - 1] ^= scale;
}

/* The length grows at every even step, as it does unless the instance is degenerate. */
static bool berlekamp_massey(const study_cfs_code *code, const study_cfs_syndrome *syndrome,
                             uint32_t *sigma)
{
    (void)code;
    uint32_t now[T + 1] = {1};
    uint32_t kept[T + 1] = {1};
    unsigned kept_length = 0;
    uint32_t kept_inverse = 1; /* of its discrepancy */
    COSET_UNROLL
    for (unsigned step = 0; step < 2 * T; step++) {
        const unsigned length = (step + 1) / 2;
        uint32_t discrepancy = syndrome->term[step];
        for (unsigned i = 1; i <= length; i++) {
            discrepancy ^= tower_mul(now[i], syndrome->term[step - i]);
        }
        uint32_t before[T + 1];
        memcpy(before, now, sizeof now);
        const uint32_t factor = tower_mul(discrepancy, kept_inverse);
        const unsigned shift = step % 2 == 0 && step > 0 ? 2 : 1;
        now[shift] ^= factor;
        add_multiple(now + shift + 1, factor, kept + 1, kept_length);
        if (step % 2 == 0) {
            if (discrepancy == 0) {
                return false;
            }
            memcpy(kept, before, sizeof kept);
            kept_length = length;
            kept_inverse = tower_inverse(discrepancy);
        }
    }
    for (unsigned i = 0; i < T; i++) {
        sigma[i] = now[T - i];
    }
    return true;
}

typedef struct {
    uint32_t remainder[T + 1];
    uint32_t cofactor[T];
} euclid_row;

/* Finds remainder = cofactor * f modulo g, of that degree. Each quotient must have degree 1. */
static COSET_ALWAYS_INLINE bool euclid(const study_cfs_code *code, const uint32_t *f,
                                       unsigned last_degree, euclid_row *out)
{
    euclid_row rows[2] = {{{0}, {0}}, {{0}, {1}}};
    memcpy(rows[0].remainder, code->goppa, sizeof code->goppa);
    rows[0].remainder[T] = 1;
    memcpy(rows[1].remainder, f, T * sizeof *f);
    for (unsigned done = 0; done < T - 1 - last_degree; done++) {
        const unsigned degree = T - 1 - done;
        euclid_row *older = &rows[done % 2];
        const euclid_row *newer = &rows[1 - done % 2];
        if (newer->remainder[degree] == 0) {
            return false;
        }
        const uint32_t inverse = tower_inverse(newer->remainder[degree]);
        for (unsigned shift = 2; shift-- > 0;) {
            const uint32_t factor = tower_mul(older->remainder[degree + shift], inverse);
            add_multiple(older->remainder + shift, factor, newer->remainder, degree);
            add_multiple(older->cofactor + shift, factor, newer->cofactor, done + 1);
        }
    }
    *out = rows[(T - last_degree) % 2];
    return out->remainder[last_degree] != 0;
}

/* sigma = a^2 + z b^2, where a = b sqrt(1 / R + z) modulo g. */
static bool patterson(const study_cfs_code *code, const study_cfs_syndrome *syndrome,
                      uint32_t *sigma)
{
    euclid_row row;
    uint32_t square[T] = {0, 1};
    uint32_t root[T] = {0};
    if (!euclid(code, syndrome->term, 0, &row)) {
        return false;
    }
    add_multiple(square, tower_inverse(row.remainder[0]), row.cofactor, T);
    for (unsigned i = 0; i < T; i++) {
        const uint32_t term = tower_square_root(square[i]);
        if (i % 2 == 0) {
            root[i / 2] ^= term;
        } else {
            add_multiple(root, term, code->root_of_z[i / 2], T);
        }
    }
    if (!euclid(code, root, T / 2, &row)) {
        return false;
    }
    const uint32_t *const halves[] = {row.remainder, row.cofactor};
    const uint32_t scale = tower_inverse(halves[T % 2][T / 2]);
    for (unsigned i = 0; i < T; i++) {
        sigma[i] = tower_square(tower_mul(halves[i % 2][i / 2], scale));
    }
    return true;
}

const study_cfs_decoder study_cfs_berlekamp_massey = {add_alternant, berlekamp_massey};
const study_cfs_decoder study_cfs_patterson = {add_goppa, patterson};
