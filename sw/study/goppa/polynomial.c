#include "polynomial.h"

study_polynomial study_trimmed(coset_gf *at, int count)
{
    while (count > 0 && at[count - 1] == 0) {
        count--;
    }
    return (study_polynomial){at, count - 1};
}

study_polynomial study_copy(coset_gf *out, study_polynomial p)
{
    copy_elements(out, p.at, p.degree + 1);
    return (study_polynomial){out, p.degree};
}

static COSET_ALWAYS_INLINE void add_scaled(const study_field field, coset_gf *target,
                                           const coset_gf *source, int count, unsigned log_factor)
{
    for (const coset_gf *const end = source + count; source != end; source++, target++) {
        *target ^= mul_nln(&field, log_factor, *source);
    }
}

void study_add_scaled(const study_field *field, coset_gf *target, const coset_gf *source, int count,
                      unsigned log_factor)
{
    add_scaled(*field, target, source, count, log_factor);
}

void study_add_product(const study_field *field, coset_gf *target, study_polynomial a,
                       study_polynomial b)
{
    for (int i = 0; i <= a.degree; i++) {
        if (a.at[i] != 0) {
            study_add_scaled(field, target + i, b.at, b.degree + 1, field->log[a.at[i]]);
        }
    }
}

coset_gf study_evaluate(const study_field *field, study_polynomial p, coset_gf x)
{
    if (x == 0) {
        return p.at[0];
    }
    const study_field tables = *field;
    const unsigned log_x = tables.log[x];
    const coset_gf *next = p.at + p.degree;
    coset_gf value = *next;
    while (next != p.at) {
        value = mul_nln(&tables, log_x, value) ^ *--next;
    }
    return value;
}

coset_gf study_divide_linear(const study_field *field, coset_gf *quotient, study_polynomial p,
                             coset_gf x)
{
    const study_field tables = *field;
    const unsigned log_x = tables.log[x];
    coset_gf value = p.at[p.degree];
    for (int i = p.degree; i-- > 0;) {
        const coset_gf coefficient = p.at[i];
        quotient[i] = value;
        value = x == 0 ? coefficient : mul_nln(&tables, log_x, value) ^ coefficient;
    }
    return value;
}

study_polynomial study_divide(const study_field *field, study_polynomial *p,
                              study_polynomial divisor)
{
    if (p->degree < divisor.degree) {
        return (study_polynomial){p->at, -1};
    }
    const study_polynomial quotient = {p->at + divisor.degree, p->degree - divisor.degree};
    const study_field tables = *field;
    const unsigned log_scale = log_of_inverse(&tables, divisor.at[divisor.degree]);
    for (coset_gf *top = p->at + p->degree + 1; top != quotient.at;) {
        if (*--top != 0) {
            const unsigned log_factor = mul_lll(&tables, log_scale, tables.log[*top]);
            *top = tables.antilog[log_factor];
            /* Inline, since the trace algorithm divides long polynomials by very short ones. */
            add_scaled(tables, top - divisor.degree, divisor.at, divisor.degree, log_factor);
        }
    }
    *p = study_trimmed(p->at, divisor.degree);
    return quotient;
}
