#include "field/vector.h"

#if UINTPTR_MAX > UINT32_MAX
typedef uint64_t word;
#else
typedef uint32_t word;
#endif
typedef word stored_word __attribute__((may_alias, aligned(_Alignof(uint32_t))));

#define EVERY_LANE(bits) ((word)UINT64_C(0x0001000100010001) * (bits))
#define WORD_REGISTER "r"
#define WORD_TARGET

#include "field/vector_template.h"

const coset_vector_kernels *coset_portable_vector_kernels(uint16_t modulus)
{
    return find_kernels(modulus);
}
