/* Shares the search among the caller's threads. */
#ifndef COSET_CFS_SEARCH_H
#define COSET_CFS_SEARCH_H

#include "backend/cfs_kernels.h"

uint32_t coset_cfs_search_bytes(const coset_backend *backend, const coset_cfs_code *code,
                                const coset_workers *workers);

/* Moves `*number` on to the first attempt that hits, or to `end`. The result does not depend on
 * the workers. */
int coset_cfs_search(const coset_context *context, const coset_workers *workers,
                     const coset_cfs_job *job, uint32_t end, void *scratch, uint32_t *number);

#endif
