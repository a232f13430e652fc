/* GF(2^m) by tables of logarithms. Variable time: operands steer branches and addresses. */
#ifndef STUDY_LOG_TABLES_H
#define STUDY_LOG_TABLES_H

#include "common/compiler.h"
#include "field/gf.h"

/* The caller sets all three members. Each table has 2^m entries. */
typedef struct {
    coset_field field;
    uint16_t *log;     /* log[0] is unused */
    coset_gf *antilog; /* the last entry is 1 again */
} study_log_tables;

/* Gives the base of the logarithms, which is the least generator, since x need not be one.
 * Gives 0 if the modulus is reducible. */
coset_gf study_log_tables_fill(const study_log_tables *tables);

static COSET_ALWAYS_INLINE coset_gf study_log_mul(const study_log_tables *tables, coset_gf a,
                                                  coset_gf b)
{
    if (a == 0 || b == 0) {
        return 0;
    }
    const unsigned m = tables->field.m;
    const unsigned sum = (unsigned)tables->log[a] + tables->log[b];
    return tables->antilog[(sum & ((1U << m) - 1)) + (sum >> m)];
}

#endif
