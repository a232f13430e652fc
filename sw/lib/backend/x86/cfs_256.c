#include "backend/x86/avx2.h"
#include "backend/x86/cfs.h"

COSET_AVX2_BEGIN

typedef coset_vector word;
#define WORD_OF(mask) vector_of_words(mask)
#define WORD_REGISTER "x"
#include "backend/portable/cfs_sliced.h"

COSET_AVX2_END

static int search(const coset_cfs_job *job, uint32_t first, uint32_t count, void *scratch,
                  uint32_t *found)
{
    *found = search_sliced(job, first, count, scratch);
    coset_avx2_wipe_stack();
    return COSET_OK;
}

const coset_cfs_kernels coset_avx2_cfs_256 = {coset_portable_cfs_multiplier, sliced_plan, search};
