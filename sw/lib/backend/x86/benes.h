#ifndef COSET_X86_BENES_H
#define COSET_X86_BENES_H

#include "backend/portable/benes.h"
#include "backend/x86/avx2.h"

/* Like coset_benes_apply(), for 2^index_bits >= 512 bits. */
void coset_avx2_benes_apply(coset_vector *bits, const coset_vector *control, unsigned index_bits,
                            coset_benes_direction direction);

#endif
