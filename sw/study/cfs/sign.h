/* Signing by the paper's method. It makes the library's guesses, and so the library's signature,
 * unless Patterson's algorithm differs on a degenerate attempt. Variable time. */
#ifndef STUDY_CFS_SIGN_H
#define STUDY_CFS_SIGN_H

#include "coset.h"
#include "decoders.h"

/* The columns of the paper's Table 4. */
typedef enum {
    STUDY_CFS_ADJUSTMENT,
    STUDY_CFS_KEY_EQUATION,
    STUDY_CFS_SPLIT_CHECK,
    STUDY_CFS_INITIAL_SYNDROME,
    STUDY_CFS_ROOT_FINDING,
    STUDY_CFS_STEPS
} study_cfs_step;

/* Only a build with STUDY_COUNTS adds to it. */
typedef struct {
    uint64_t calls;
    uint64_t operations;
} study_cfs_tally;

/* `key` is of a set with this build's field, whose tables are filled. */
int study_cfs_sign(const study_cfs_decoder *decoder, const coset_key *key, const uint8_t *digest,
                   uint8_t *signature, uint32_t *attempts, study_cfs_tally tally[STUDY_CFS_STEPS]);

#endif
