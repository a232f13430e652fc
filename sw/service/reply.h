/* Writes the fields of a reply: a tag, a length and a value each. */
#ifndef SERVICE_REPLY_H
#define SERVICE_REPLY_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *next;
    size_t room;
} service_reply;

/* The value is `number_bytes` of `number`, then `text` if that is not NULL.
 * A field that does not fit is left out. */
void reply_add(service_reply *reply, uint8_t tag, const void *number, size_t number_bytes,
               const char *text);

#endif
