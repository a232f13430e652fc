/* Parallel-CFS's search on the widest vectors that the CPU has. */
#include "backend/x86/cfs.h"

static const coset_cfs_kernels *widest(void)
{
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx512f") ? &coset_avx2_cfs_512 : &coset_avx2_cfs_256;
}

static coset_cfs_plan plan(const coset_cfs_code *code)
{
    return widest()->plan(code);
}

static int search(const coset_cfs_job *job, uint32_t first, uint32_t count, void *scratch,
                  uint32_t *found)
{
    return widest()->search(job, first, count, scratch, found);
}

const coset_cfs_kernels coset_avx2_cfs = {coset_portable_cfs_multiplier, plan, search};
