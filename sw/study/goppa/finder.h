/* The root finders that Strenzke compares, and the library's own, behind one call.
 * docs/root-finding.md describes them. All but STUDY_CT take variable time. */
#ifndef STUDY_FINDER_H
#define STUDY_FINDER_H

#include "backend/goppa_kernels.h"
#include "polynomial.h"

/* These numbers travel in requests. */
enum {
    STUDY_CT,
    STUDY_EVAL,
    STUDY_EVAL_DIV,
    STUDY_BTA,
    STUDY_BTZ2,
    STUDY_DCMP,
    STUDY_DCMP_DIV,
    STUDY_DCMP_DIV_BTZ2,
    STUDY_FINDERS,
};

enum {
    STUDY_UNMASKED = 1 << 0,      /* dcmp skips the product with sigma_3 when that is zero */
    STUDY_UNPROTECTED = 1 << 1,   /* Patterson's decoder has no countermeasures */
    STUDY_SUPPORT_ORDER = 1 << 2, /* eval and eval-div scan the support, not the field */
    STUDY_SEND_LOCATOR = 1 << 3,  /* the locator follows the shared secret */
};

typedef struct {
    uint8_t finder;
    uint8_t switches;
    uint8_t a, b;    /* of the hybrids */
    uint16_t points; /* that an exhaustive method scans, from 1 to 2^m */
} study_method;

typedef struct {
    /* The caller sets these. */
    study_method method;
    const coset_roots_kernels *ct;
    const coset_goppa_code *code;
    bool for_decoder;        /* which needs log tables whatever the method */
    const coset_gf *support; /* for STUDY_SUPPORT_ORDER; otherwise NULL */

    coset_gf *polynomial; /* the input: t + 1 coefficients, not all zero. It is left as it is. */
    coset_gf *roots;      /* distinct, in no defined order; has room for t + 1 */
    unsigned count;

    study_field field;
    uint16_t *logs;      /* both tables */
    coset_gf *quadratic; /* BTZ2: entry z^2 + z is the odd z, and the others are 0 */
    void *ct_plan;
    uint32_t *ct_bits;
    void *scratch;
} study_finder;

/* Places the finder's arrays in `memory`, which is aligned to COSET_ALIGNMENT, and gives their
 * size. If `memory` is NULL, it gives only the size. */
uint32_t study_finder_place(study_finder *finder, uint8_t *memory);

/* Builds the tables that do not depend on the polynomial. */
void study_finder_prepare(study_finder *finder);

/* The work that is measured. */
int study_find_roots(study_finder *finder);

/* Fills `roots` and `count`, where the method has only marked the roots in a map of the field. */
void study_list_roots(study_finder *finder);

#endif
