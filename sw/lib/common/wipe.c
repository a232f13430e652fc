#include "common/wipe.h"

#include "common/bytes.h"

enum {
    WORDS_PER_STEP = 8,
    STACK_WORDS = 64 * sizeof(void *)
};

void coset_wipe(void *memory, size_t bytes)
{
    volatile uint8_t *next = memory;
    if (memory == NULL) {
        return;
    }
    for (; bytes > 0 && (uintptr_t)next % sizeof(uint32_t) != 0; bytes--) {
        *next++ = 0;
    }
    for (; bytes >= WORDS_PER_STEP * sizeof(uint32_t); bytes -= WORDS_PER_STEP * sizeof(uint32_t)) {
        COSET_UNROLL
        for (unsigned i = 0; i < WORDS_PER_STEP; i++) {
            ((volatile coset_raw_word *)next)[i] = 0;
        }
        next += WORDS_PER_STEP * sizeof(uint32_t);
    }
    for (; bytes > 0; bytes--) {
        *next++ = 0;
    }
}

COSET_NOINLINE void coset_wipe_stack(void)
{
    uint32_t below_caller[STACK_WORDS];
    coset_wipe(below_caller, sizeof below_caller);
}
