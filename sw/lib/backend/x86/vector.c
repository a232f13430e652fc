#include "backend/x86/vector.h"

#include "backend/backend.h"

typedef uint64_t word __attribute__((vector_size(32)));
typedef word stored_word __attribute__((may_alias, aligned(_Alignof(uint32_t))));

#define EVERY_LANE(bits) (UINT64_C(0x0001000100010001) * (bits))
#define WORD_REGISTER "x"
#define WORD_TARGET __attribute__((target("avx2")))

#include "field/vector_template.h"

/* Every back end but the portable one needs AVX2. */
const coset_vector_kernels *coset_x86_vector_kernels(const coset_backend *backend, uint16_t modulus)
{
    backend = backend != NULL ? backend : coset_backend_at(0);
    return backend == &coset_portable_backend ? coset_portable_vector_kernels(modulus)
                                              : find_kernels(modulus);
}
