/* Polynomials at all n points of the support, and the transpose of that, which gives syndromes.
 *
 * The support is made of cosets of one subspace. The additive FFT of Gao and Mateer runs over that
 * subspace's secret basis, so its values come out in the order of the positions and nothing has to
 * be permuted. Level j scales its variable so that basis element j is 1, and passes x^2 + x on. The
 * variable that the last level passes on is constant on each block, where Horner's rule ends it. */
#ifndef COSET_DAGS_FFT_H
#define COSET_DAGS_FFT_H

#include "code/dags_vector.h"

/* Followed by the FFT's factors. */
struct coset_dags_key {
    _Alignas(uint32_t) coset_gf node[COSET_DAGS_MOST_BLOCKS]; /* the last variable on each block */
    coset_gf weight[COSET_DAGS_MOST_BLOCKS];                  /* each block's multiplier y */
};

/* The elements that a polynomial of `count` coefficients needs room for. */
static inline size_t dags_fft_room(size_t count)
{
    size_t room = 1;
    while (room < count) {
        room *= 2;
    }
    return room;
}

/* `values` and `scratch` have n elements. `count` is a multiple of s, and at most s t.
 * `coefficients` is padded with zeros to its room, and is destroyed. */
void coset_dags_evaluate(const coset_dags_engine *engine, const coset_dags_key *key,
                         coset_gf *values, coset_gf *coefficients, size_t count, coset_gf *scratch);

/* sums[k] is the sum of value * point^k, for k < s t. The rest of its room is overwritten.
 * Destroys `values`. */
void coset_dags_power_sums(const coset_dags_engine *engine, const coset_dags_key *key,
                           coset_gf *sums, coset_gf *values, coset_gf *scratch);

#endif
