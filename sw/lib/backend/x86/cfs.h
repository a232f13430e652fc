/* The two widths between which coset_avx2_cfs chooses. */
#ifndef COSET_X86_CFS_H
#define COSET_X86_CFS_H

#include "backend/cfs_kernels.h"

extern const coset_cfs_kernels coset_avx2_cfs_256;
extern const coset_cfs_kernels coset_avx2_cfs_512; /* needs AVX-512F */

#endif
