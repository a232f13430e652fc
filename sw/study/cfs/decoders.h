/* The steps of the paper's Algorithm 3, on tower_field.h. Variable time.
 * Monic polynomials leave out their leading 1. */
#ifndef STUDY_CFS_DECODERS_H
#define STUDY_CFS_DECODERS_H

#include "tower_field.h"

typedef struct {
    uint32_t goppa[STUDY_T];
    uint32_t root_of_z[STUDY_T / 2][STUDY_T]; /* times z^i, modulo g */
} study_cfs_code;

typedef struct {
    uint32_t term[2 * STUDY_T]; /* Patterson uses the first t */
} study_cfs_syndrome;

typedef struct {
    void (*add_point)(const study_cfs_code *code, uint32_t point, study_cfs_syndrome *syndrome);
    /* Gives false for a degenerate instance. */
    bool (*solve)(const study_cfs_code *code, const study_cfs_syndrome *syndrome, uint32_t *sigma);
} study_cfs_decoder;

extern const study_cfs_decoder study_cfs_berlekamp_massey;
extern const study_cfs_decoder study_cfs_patterson;

/* Fills in the rest from `goppa`. */
void study_cfs_code_complete(study_cfs_code *code);

/* Gives z^(2^i) modulo `monic` for i = 0 to `last`. */
void study_cfs_square_z(const uint32_t *monic, unsigned last, uint32_t (*powers)[STUDY_T]);

#endif
