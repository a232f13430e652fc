/* GF(2^m) for m <= 13, one element at a time. Bit i is the coefficient of z^i.
 * Elements may be secret. Products use the CPU's 32-bit multiplier, so its time must not
 * depend on its operands. With COSET_AVR_ASSEMBLY, backend/avr/field.S has them instead. */
#ifndef COSET_GF_H
#define COSET_GF_H

#include <stdint.h>

#define COSET_GF_MAX_BITS 13

/* Classic McEliece's two fields have unrolled routines. Any other modulus works too. */
#define COSET_GF12_MODULUS 0x1009
#define COSET_GF13_MODULUS 0x201B

/* The flat fields of DAGS, whose slices have unrolled routines too. */
#define COSET_DAGS_GF10_MODULUS 0x46F
#define COSET_DAGS_GF12_MODULUS 0x1941

/* The field of the Goppa set that fits an AVR, whose slices have such a routine there. */
#define COSET_GF9_MODULUS 0x211

typedef uint16_t coset_gf;

typedef struct {
    uint16_t modulus; /* with its leading term */
    uint8_t m;
} coset_field;

static inline coset_gf coset_gf_truncate(const coset_field *field, uint16_t bits)
{
    return (coset_gf)(bits & ((1U << field->m) - 1));
}

coset_gf coset_gf_mul(const coset_field *field, coset_gf a, coset_gf b);

/* Maps 0 to 0. */
coset_gf coset_gf_inverse(const coset_field *field, coset_gf a);

#endif
