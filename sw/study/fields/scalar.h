/* The methods that multiply one pair at a time, in a flat field or in a quadratic tower over it.
 * Inlined with a constant method and field, each becomes straight code for that case alone. */
#ifndef STUDY_SCALAR_H
#define STUDY_SCALAR_H

#include "../log_tables.h"
#include "carryless.h"
#include "iterative.h"

typedef enum {
    STUDY_LOG,
    STUDY_CONDITIONAL,
    STUDY_CLMUL_CONDITIONAL,
    STUDY_UNCONDITIONAL,
    STUDY_CLMUL_UNCONDITIONAL
} study_method;

typedef struct {
    study_log_tables tables; /* only STUDY_LOG needs more of them than the field */
    coset_wide_state *wide;
} study_field;

static COSET_ALWAYS_INLINE coset_gf study_mul(study_method method, study_field in, coset_gf a,
                                              coset_gf b)
{
    const coset_field field = in.tables.field;
    switch (method) {
    case STUDY_LOG:
        return study_log_mul(&in.tables, a, b);
    case STUDY_CONDITIONAL:
        return study_conditional_mul(field, a, b, field.m);
    case STUDY_CLMUL_CONDITIONAL:
        return study_conditional_reduce(field, study_carryless(in.wide, a, b));
    case STUDY_UNCONDITIONAL:
        return study_unconditional_mul(field, a, b);
    default:
        return study_unconditional_reduce(field, study_carryless(in.wide, a, b));
    }
}

/* Modulo B^2 + p1 B + p0, by the paper's six products. Elements are packed as in field/tower.h. */
static COSET_ALWAYS_INLINE coset_gf study_tower_mul(study_method method, study_field base,
                                                    coset_gf p1, coset_gf p0, coset_gf a,
                                                    coset_gf b)
{
    const coset_field field = base.tables.field;
    const coset_gf a0 = coset_gf_truncate(&field, a);
    const coset_gf b0 = coset_gf_truncate(&field, b);
    const coset_gf a1 = (coset_gf)(a >> field.m);
    const coset_gf b1 = (coset_gf)(b >> field.m);
    const coset_gf top = study_mul(method, base, a1, b1);
    const coset_gf cross = study_mul(method, base, a1, b0) ^ study_mul(method, base, a0, b1);
    const coset_gf high = cross ^ study_mul(method, base, top, p1);
    const coset_gf low = study_mul(method, base, a0, b0) ^ study_mul(method, base, top, p0);
    return (coset_gf)(high << field.m | low);
}

#endif
