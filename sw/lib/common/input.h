/* Bytes that are read once, front to back: in place if they are in memory, else from a source. */
#ifndef COSET_INPUT_H
#define COSET_INPUT_H

#include "coset.h"

typedef struct {
    const uint8_t *next; /* used when `source` is NULL */
    const coset_source *source;
    const uint8_t *digest; /* of a loaded public key, or NULL */
} coset_input;

/* Gives the next `length` bytes, which may be in `buffer`, or NULL if the source fails. */
static inline const uint8_t *coset_input_take(coset_input *input, uint8_t *buffer, size_t length)
{
    if (input->source != NULL) {
        return input->source->read(input->source->user, buffer, length) == 0 ? buffer : NULL;
    }
    const uint8_t *data = input->next;
    input->next += length;
    return data;
}

#endif
