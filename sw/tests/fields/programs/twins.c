/* Under Valgrind: reads funct3, funct7, a and b, as 32-bit words, and writes the twin's result.
 * The operands are marked undefined, so that Memcheck reports whatever they steer. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "field/instructions.h"

void coset_taint_declassify(const void *memory, size_t bytes);

void coset_taint_declassify(const void *memory, size_t bytes)
{
    VALGRIND_MAKE_MEM_DEFINED(memory, bytes);
}

int main(void)
{
    coset_wide_state state;
    uint32_t call[4];
    COSET_WIDE(&state, COSET_WIDE_CLEAR, 0, 0);
    while (fread(call, sizeof call, 1, stdin) == 1) {
        VALGRIND_MAKE_MEM_UNDEFINED(&call[2], 2 * sizeof call[0]);
        uint32_t result = call[0] == 0
                              ? COSET_SMALL_PRODUCT((coset_small_field)call[1], call[2], call[3])
                              : COSET_WIDE(&state, call[1], call[2], call[3]);
        coset_taint_declassify(&result, sizeof result);
        if (fwrite(&result, sizeof result, 1, stdout) != 1) {
            return 2;
        }
    }
    return 0;
}
