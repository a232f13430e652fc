/* The constant coefficients of an element's powers obey its minimal polynomial. That is
 * irreducible and the sequence starts with 1, so they obey nothing shorter, and
 * Berlekamp-Massey finds it. */
#include "backend/portable/berlekamp_massey.h"
#include "backend/portable/keygen.h"
#include "code/goppa_sizes.h"
#include "common/ct.h"
#include "common/observer.h"

enum {
    MAX_SLICES = COSET_GOPPA_MAX_T / COSET_LANES
};

typedef struct {
    coset_slice element[MAX_SLICES];
    coset_slice product[2 * MAX_SLICES];
    coset_gf power[2 * COSET_GOPPA_MAX_T];
    coset_gf sequence[2 * COSET_GOPPA_MAX_T];
    coset_slice recurrence_scratch[];
} scratch_layout;

uint32_t coset_minimal_polynomial_scratch_bytes(const coset_goppa_code *code)
{
    return (uint32_t)(sizeof(scratch_layout) +
                      coset_berlekamp_massey_slices(code->t) * sizeof(coset_slice));
}

static void multiply_power_by_element(scratch_layout *work, const coset_field *field,
                                      const coset_extension *extension, size_t t)
{
    const size_t slices = words_for_bits(t);
    zero_bytes(work->product, sizeof work->product);
    for (size_t i = t; i-- > 0;) {
        coset_slice factor;
        coset_slice_broadcast(&factor, work->power[i]);
        coset_slices_shift_in(work->product, words_for_bits(2 * t - i), 0);
        for (size_t j = 0; j < slices; j++) {
            coset_slice_mul_add(&work->product[j], &work->element[j], &factor, &work->product[j],
                                field);
        }
    }
    for (size_t i = 0; i < 2 * t; i++) {
        work->power[i] = coset_slices_get(work->product, i);
    }
    for (size_t i = t; i-- > 0;) {
        for (size_t k = 0; k < COSET_EXTENSION_TERMS; k++) {
            work->power[i + extension->power[k]] ^=
                coset_gf_mul(field, work->power[t + i], extension->coefficient[k]);
        }
    }
}

int coset_minimal_polynomial(const coset_keygen_job *job, const coset_extension *extension,
                             const uint8_t *element, uint8_t *goppa)
{
    const coset_field field = goppa_field(job->code);
    const size_t t = job->code->t;
    scratch_layout *work = job->scratch;

    zero_bytes(work, sizeof *work);
    for (size_t i = t; i-- > 0;) {
        coset_slices_shift_in(work->element, words_for_bits(t),
                              coset_gf_truncate(&field, load_le16(element + 2 * i)));
    }
    work->power[0] = 1;
    work->sequence[0] = 1;
    for (size_t i = 1; i < 2 * t; i++) {
        if (coset_notify(job->observer, "polynomial") != COSET_OK) {
            return COSET_ERROR_CANCELLED;
        }
        multiply_power_by_element(work, &field, extension, t);
        work->sequence[i] = work->power[0];
    }

    coset_gf *multiple = work->power;
    const uint32_t degree =
        coset_berlekamp_massey(&field, multiple, work->sequence, t, work->recurrence_scratch);
    /* Declassified: a rejected candidate is never used. */
    if (!ct_declassify_mask(ct_equal_mask(degree, (uint32_t)t))) {
        return COSET_REJECTED;
    }
    store_monic(&field, goppa, multiple, t);
    return COSET_OK;
}
