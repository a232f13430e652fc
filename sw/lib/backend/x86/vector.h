#ifndef COSET_X86_VECTOR_H
#define COSET_X86_VECTOR_H

#include "coset.h"
#include "field/vector.h"

/* The vector kernels that go with a back end from coset_backend_at(), which has asked the CPU. */
const coset_vector_kernels *coset_x86_vector_kernels(const coset_backend *backend,
                                                     uint16_t modulus);

#endif
