/* Strenzke's forms of multiplication. In mul_abc, the letters say whether the result and the two
 * operands are elements (n) or logarithms (l). A logarithm lies between 0 and the group's order,
 * both included. Variable time: elements steer branches and addresses. */
#ifndef STUDY_LOG_FORMS_H
#define STUDY_LOG_FORMS_H

#include "common/compiler.h"
#include "field/gf.h"

/* Loops take a copy, so that the compiler may keep it in registers. */
typedef struct {
    const uint16_t *log; /* log[0] is 0, as a dummy */
    const coset_gf *antilog;
    unsigned order; /* 2^m - 1 */
} study_field;

/* Reduces without a branch, and without a shift by m, which is a loop on the AVR. */
static COSET_ALWAYS_INLINE unsigned mul_lll(const study_field *field, unsigned a, unsigned b)
{
    const int excess = (int)(a + b) - (int)field->order;
    return (unsigned)excess + (field->order & (unsigned)(excess >> 15));
}

static COSET_ALWAYS_INLINE coset_gf mul_nll(const study_field *field, unsigned a, unsigned b)
{
    return field->antilog[mul_lll(field, a, b)];
}

static COSET_ALWAYS_INLINE coset_gf mul_nln(const study_field *field, unsigned a, coset_gf b)
{
    return b == 0 ? 0 : mul_nll(field, a, field->log[b]);
}

static COSET_ALWAYS_INLINE coset_gf mul_nnn(const study_field *field, coset_gf a, coset_gf b)
{
    return a == 0 ? 0 : mul_nln(field, field->log[a], b);
}

static COSET_ALWAYS_INLINE unsigned log_of_inverse(const study_field *field, coset_gf a)
{
    return field->order - field->log[a];
}

static inline coset_gf square_root(const study_field *field, coset_gf a)
{
    const unsigned log = field->log[a];
    return a == 0 ? 0 : field->antilog[(log % 2 == 0 ? log : log + field->order) / 2];
}

#endif
