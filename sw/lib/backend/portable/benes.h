/* Permutes bits with a Benes network in Classic McEliece's layout. Bits and control are secret. */
#ifndef COSET_BENES_H
#define COSET_BENES_H

#include <stdint.h>

typedef enum {
    COSET_BENES_GATHER,  /* bit j becomes the old bit pi(j) */
    COSET_BENES_SCATTER, /* its inverse */
} coset_benes_direction;

/* There are 2^index_bits >= 64 bits. */
void coset_benes_apply(uint32_t *bits, const uint32_t *control, unsigned index_bits,
                       coset_benes_direction direction);

#endif
