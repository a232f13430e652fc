/* Arrays of elements of GF(q^2), and of symbols of GF(q). Arrays of elements are aligned to four
 * bytes. Their contents may be secret; counts are public. */
#ifndef COSET_DAGS_VECTOR_H
#define COSET_DAGS_VECTOR_H

#include "code/dags_code.h"
#include "common/bytes.h"

/* A code, and the kernels that compute in its fields. */
typedef struct {
    const coset_dags_code *code;
    const coset_dags_kernels *kernels;
} coset_dags_engine;

/* `count` is even. */
void coset_dags_multiply(const coset_dags_engine *engine, coset_gf *in_place, const coset_gf *by,
                         size_t count);

/* Divides `parts` runs of `length` elements, an even number, with one run of inversions. A zero
 * divisor spoils its place in every run. `scratch` has two runs. */
void coset_dags_divide(const coset_dags_engine *engine, coset_gf *in_place, const coset_gf *by,
                       size_t parts, size_t length, coset_gf *scratch);

/* Divides all n positions by elements that are not zero. `scratch` has n / 8 elements. */
static inline void dags_divide_all(const coset_dags_engine *engine, coset_gf *in_place,
                                   const coset_gf *by, coset_gf *scratch)
{
    coset_dags_divide(engine, in_place, by, 16, engine->code->n / 16U, scratch);
}

/* `bytes` is a multiple of 16, and both are aligned to four. */
void coset_dags_add(void *in_place, const void *addend, size_t bytes);

/* `count` is even. */
void coset_dags_fill(coset_gf *out, coset_gf value, size_t count);

/* out[i] = in[i >> shift], for a multiple of 2^shift elements. */
void coset_dags_stretch(coset_gf *out, const coset_gf *in, unsigned shift, size_t count);

/* Lists, for each block's coset, its sum with each subset of `levels` elements of a basis. */
void coset_dags_span(coset_gf *out, const coset_gf *basis, unsigned levels, const coset_gf *cosets,
                     size_t blocks);

/* Between m bits to a symbol and one symbol every `stride` bytes, for a multiple of 8 symbols. */
void coset_dags_unpack(uint8_t *symbols, size_t stride, const uint8_t *packed, size_t count,
                       unsigned m);
void coset_dags_pack(uint8_t *packed, const uint8_t *symbols, size_t stride, size_t count,
                     unsigned m);

/* Between a column of dyadic blocks and its form in which blocks multiply by dyadic_mul_add().
 * It is its own inverse. */
void coset_dyadic_transform(coset_dyadic_entry *column, size_t s);

/* Between a column in that form and its blocks' signatures, packed one after the other. Packing
 * takes all 2t rows, and destroys the column. */
void coset_dyadic_unpack(const coset_dags_code *code, coset_dyadic_entry *column,
                         const uint8_t *packed, size_t rows);
void coset_dyadic_pack(const coset_dags_code *code, uint8_t *packed, coset_dyadic_entry *column);

#endif
