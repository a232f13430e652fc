/* A Huffman code for public words in which about one bit in ten is set, four bits at a time. */
#ifndef COSET_HUFFMAN_H
#define COSET_HUFFMAN_H

#include <stdbool.h>

#include "coset.h"

/* The longest code of a word of that length and weight. */
#define COSET_HUFFMAN_MOST_BYTES(bits, weight) ((((bits) + 3) / 4 + 3 * (weight) + 7) / 8)

/* Gives the number of bytes. `word` is padded with zeros to a whole byte, and so is the code. */
size_t coset_huffman_encode(uint8_t *code, const uint8_t *word, size_t bits);

/* Reads no byte past the code's end. Gives false if the source fails, if the word's weight is not
 * `weight`, or if a padding bit of the word or the code is set. */
bool coset_huffman_decode(uint8_t *word, size_t bits, size_t weight, const coset_source *code);

#endif
