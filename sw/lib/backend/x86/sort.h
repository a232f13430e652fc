/* A bitonic sorting network. The data may be secret. */
#ifndef COSET_X86_SORT_H
#define COSET_X86_SORT_H

#include "backend/x86/words.h"

/* Sorts each of the 2^depth arrays that lie interleaved in 2^index_bits >= 8 words. */
void coset_avx2_sort(coset_words *values, unsigned index_bits, unsigned depth);

#endif
