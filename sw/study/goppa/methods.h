/* What finder.c chooses among. Each adds the roots of a non-zero polynomial to the finder's list,
 * and may spoil the polynomial and `scratch`. */
#ifndef STUDY_METHODS_H
#define STUDY_METHODS_H

#include "finder.h"

void study_eval(study_finder *finder, study_polynomial p);
void study_eval_div(study_finder *finder, study_polynomial p);

/* It is BTZ2 if the finder has the table for quadratics. */
void study_bta(study_finder *finder, study_polynomial p, coset_gf *scratch);
uint32_t study_bta_scratch_elements(const coset_goppa_code *code);

void study_dcmp(study_finder *finder, study_polynomial p, coset_gf *scratch);
void study_dcmp_div(study_finder *finder, study_polynomial p, coset_gf *scratch);
uint32_t study_dcmp_scratch_elements(const coset_goppa_code *code);

/* Lists `x` if `value` is zero. It has no branch, which would show how many roots there are. */
static COSET_ALWAYS_INLINE void list_if_root(study_finder *finder, coset_gf x, coset_gf value)
{
    finder->roots[finder->count] = x;
    finder->count += (unsigned)(uint16_t)(value - 1U) >> 15;
}

#endif
