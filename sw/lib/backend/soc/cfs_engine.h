/* Drives the CFS engine, which tries guesses until a locator splits. */
#ifndef COSET_SOC_CFS_ENGINE_H
#define COSET_SOC_CFS_ENGINE_H

#include <stdbool.h>
#include <stdint.h>

/* Secret: all that the pointers reach. */
typedef struct {
    const uint32_t *goppa;    /* g_0..g_(t-1) of the monic g */
    const uint32_t *syndrome; /* S_0..S_(2t-1) */
    const uint32_t *offsets;  /* one for each guess */
    unsigned guesses;         /* 1 or 2 */
} coset_cfs_engine_job;

#ifdef COSET_CFS_BASE
bool coset_cfs_engine_serves(uint32_t modulus, unsigned t);

/* Sets `*found` to the first attempt from `first` on whose locator splits, or to first + count if
 * none of those does. Leaves the engine wiped. */
int coset_cfs_engine_search(const coset_cfs_engine_job *job, uint32_t first, uint32_t count,
                            uint32_t *found);
#endif

#endif
