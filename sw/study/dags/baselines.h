/* DAGS on log tables. Variable time: secrets steer branches and addresses. Both baselines give the
 * library's bytes. Their tables and results are static, so one thread may use them at a time. */
#ifndef STUDY_DAGS_BASELINES_H
#define STUDY_DAGS_BASELINES_H

#include "scheme/dags.h"

/* log[0] is so large that any sum with it falls among the zeros that end `antilog`. A product then
 * needs neither a test nor a reduction. */
typedef struct {
    uint16_t order;
    uint16_t log[1 << COSET_DAGS_MOST_BITS];
    coset_gf antilog[4 << COSET_DAGS_MOST_BITS];
} study_dags_logs;

const study_dags_logs *study_dags_logs_of(const coset_field *field);

/* Like `backend`, but for the kernels of DAGS: the library's algorithms on log tables. */
const coset_backend *study_dags_log_backend(const coset_backend *backend);

/* The alternant decoder of the textbooks, which takes no account of the support's structure.
 * It is for that back end. */
const coset_transform_code *study_dags_textbook_code(void);

/* Like `scheme`, but with that decoder. */
const coset_scheme *study_dags_textbook_scheme(const coset_scheme *scheme);

#endif
