/* One polynomial at a time: solving an attempt again, and finding its roots. */
#ifndef COSET_CFS_LOCATOR_H
#define COSET_CFS_LOCATOR_H

#include "code/cfs_key.h"

typedef struct {
    uint32_t sigma[COSET_CFS_MAX_T];                   /* without the leading 1 */
    uint32_t powers[COSET_CFS_MAX_M][COSET_CFS_MAX_T]; /* z^(2^i) modulo sigma */
} coset_cfs_locator;

coset_cfs_field coset_cfs_field_on(const coset_backend *backend, unsigned m);

/* A mask, in constant time. */
uint32_t coset_cfs_is_irreducible(const coset_cfs_key *key);

/* Gives all ones if the attempt hits, and its guesses and roots all differ. Constant time. */
uint32_t coset_cfs_solve(const coset_cfs_key *key, const coset_cfs_job *job, uint32_t number,
                         coset_cfs_locator *locator);

/* Berlekamp's trace algorithm, for a locator with t distinct roots. Its time shows how many roots
 * share the traces of their products with `blinder`, a secret that is not zero. */
void coset_cfs_roots(const coset_cfs_field *field, unsigned t, const coset_cfs_locator *locator,
                     uint32_t blinder, uint32_t *roots);

#endif
