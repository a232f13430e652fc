/* Under Valgrind: the tower's arithmetic and every portable vector kernel, on undefined operands.
 */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "field/tower.h"
#include "field/vector.h"

void coset_taint_declassify(const void *memory, size_t bytes);

void coset_taint_declassify(const void *memory, size_t bytes)
{
    VALGRIND_MAKE_MEM_DEFINED(memory, bytes);
}

/* If the taint were lost on the way, silence would prove nothing. */
static bool is_tainted(const void *memory)
{
    uint8_t undefined_bits = 0;
    return VALGRIND_GET_VBITS(memory, &undefined_bits, 1) == 1 && undefined_bits != 0;
}

int main(void)
{
    static const uint16_t moduli[] = {0x25, 0x43, 0x46F, 0x1941};
    static coset_vector_block block;
    static coset_vector_plane planes[12];
    bool tainted = true;
    for (size_t i = 0; i < sizeof moduli / sizeof moduli[0]; i++) {
        const coset_vector_kernels *kernels = coset_portable_vector_kernels(moduli[i]);
        VALGRIND_MAKE_MEM_UNDEFINED(&block, sizeof block);
        kernels->slice(planes, &block, 1);
        kernels->mul(planes, planes, planes, 1);
        kernels->unslice(&block, planes, 1);
        tainted &= is_tainted(&block);
    }

    const coset_tower tower = {{0x43, 6}, 2, 36 << 6 | 2};
    coset_isomorphism isomorphism;
    uint32_t element = 0;
    VALGRIND_MAKE_MEM_UNDEFINED(&element, sizeof element);
    if (!coset_tower_derive(&isomorphism, &tower, COSET_ANY_MODULUS)) {
        return 2;
    }
    element = coset_convert(&isomorphism.to_flat, coset_tower_mul(&tower, element, element));
    return puts(tainted && is_tainted(&element) ? "passed" : "the taint was lost") < 0;
}
