#include "backend/x86/avx2.h"
#include "backend/x86/cfs.h"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512f")
#endif

/* With 32-bit parts, an AND and an XOR fuse into one ternary instruction. */
typedef int32_t word __attribute__((vector_size(64)));
#define WORD_OF(mask) ((word)_mm512_set1_epi32((int)(mask)))
#define WORD_REGISTER "v"
#include "backend/portable/cfs_sliced.h"

enum {
    STACK_WORDS = 192
};

/* coset_avx2_wipe_stack() is too shallow for these vectors, and knows only half their registers. */
static COSET_NOINLINE void wipe_stack_and_upper_registers(void)
{
    volatile __m512i_u below_caller[STACK_WORDS];
    for (size_t i = 0; i < STACK_WORDS; i++) {
        below_caller[i] = _mm512_setzero_si512();
    }
    (void)below_caller;
    __asm__ volatile(".irp i, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31\n"
                     "vpxord %%zmm\\i, %%zmm\\i, %%zmm\\i\n"
                     ".endr" ::
                         : "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23",
                           "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31");
}

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

static int search(const coset_cfs_job *job, uint32_t first, uint32_t count, void *scratch,
                  uint32_t *found)
{
    *found = search_sliced(job, first, count, scratch);
    wipe_stack_and_upper_registers();
    coset_avx2_wipe_stack();
    return COSET_OK;
}

const coset_cfs_kernels coset_avx2_cfs_512 = {coset_portable_cfs_multiplier, sliced_plan, search};
