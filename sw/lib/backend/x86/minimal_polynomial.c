/* The method of portable/minimal_polynomial.c, with multiplication by the element as a matrix. */
#include "backend/portable/keygen.h"
#include "backend/x86/berlekamp_massey.h"
#include "backend/x86/keygen.h"
#include "common/observer.h"

enum {
    MAX_SPLITS = COSET_GOPPA_MAX_T / COSET_SPLIT_LANES
};

typedef struct {
    coset_recurrence_scratch recurrence;
    coset_gf power[2 * COSET_GOPPA_MAX_T];
    coset_gf sequence[2 * COSET_GOPPA_MAX_T];
    coset_split matrix[]; /* element * y^i for each i < t */
} scratch_layout;

static size_t splits_for(size_t t)
{
    return (t + COSET_SPLIT_LANES - 1) / COSET_SPLIT_LANES;
}

uint32_t coset_avx2_minimal_polynomial_scratch_bytes(const coset_goppa_code *code)
{
    return (uint32_t)(sizeof(scratch_layout) + code->t * splits_for(code->t) * sizeof(coset_split));
}

COSET_AVX2_BEGIN

/* Multiplying by y moves the start of the coefficients down through work->power. */
static void make_matrix(scratch_layout *work, const coset_field *field,
                        const coset_extension *extension, const uint8_t *element, size_t t)
{
    coset_split *next = work->matrix;
    coset_gf *column = work->power + t;
    for (size_t i = 0; i < t; i++) {
        column[i] = coset_gf_truncate(field, load_le16(element + 2 * i));
    }
    for (size_t i = 0; i < t; i++) {
        for (size_t j = 0; j < splits_for(t); j++) {
            *next++ = split_load(column + j * COSET_SPLIT_LANES);
        }
        column--;
        for (size_t k = 0; k < COSET_EXTENSION_TERMS; k++) {
            column[extension->power[k]] ^=
                coset_gf_mul(field, column[t], extension->coefficient[k]);
        }
    }
}

static COSET_ALWAYS_INLINE void multiply_power_by_element(scratch_layout *work, size_t t,
                                                          coset_field field)
{
    const coset_split *next = work->matrix;
    coset_split sum[MAX_SPLITS] = {{{0}, {0}}};
    for (size_t i = 0; i < t; i++) {
        coset_multiples factor;
        multiples_init(&factor, work->power[i], field);
        for (size_t j = 0; j < splits_for(t); j++) {
            sum[j] = split_mul_add(&factor, *next++, sum[j], field);
        }
    }
    for (size_t j = 0; j < splits_for(t); j++) {
        split_store(work->power + j * COSET_SPLIT_LANES, sum[j]);
    }
}

int coset_avx2_minimal_polynomial(const coset_keygen_job *job, const coset_extension *extension,
                                  const uint8_t *element, uint8_t *goppa)
{
    const coset_field field = goppa_field(job->code);
    const size_t t = job->code->t;
    scratch_layout *work = job->scratch;

    if (coset_notify(job->observer, "polynomial") != COSET_OK) {
        return COSET_ERROR_CANCELLED;
    }
    zero_bytes(work, sizeof *work);
    make_matrix(work, &field, extension, element, t);
    zero_bytes(work->power, sizeof work->power);
    work->power[0] = 1;
    work->sequence[0] = 1;
    for (size_t i = 1; i < 2 * t; i++) {
        if (field.m == 12) {
            multiply_power_by_element(work, t, COSET_GF12);
        } else {
            multiply_power_by_element(work, t, COSET_GF13);
        }
        work->sequence[i] = work->power[0];
    }
    const uint32_t degree =
        coset_avx2_berlekamp_massey(field.m, work->power, work->sequence, t, &work->recurrence);
    /* Declassified: a rejected candidate is never used. */
    if (!ct_declassify_mask(ct_equal_mask(degree, (uint32_t)t))) {
        return COSET_REJECTED;
    }
    store_monic(&field, goppa, work->power, t);
    return COSET_OK;
}

COSET_AVX2_END
