#include "reply.h"

#include "common/bytes.h"

enum {
    FIELD_HEADER_BYTES = 2
};

void reply_add(service_reply *reply, uint8_t tag, const void *number, size_t number_bytes,
               const char *text)
{
    size_t length = number_bytes;
    while (text != NULL && text[length - number_bytes] != '\0' && length < UINT8_MAX) {
        length++;
    }
    if (FIELD_HEADER_BYTES + length > reply->room) {
        return;
    }
    reply->room -= FIELD_HEADER_BYTES + length;
    *reply->next++ = tag;
    *reply->next++ = (uint8_t)length;
    for (size_t i = 0; i < length; i++) {
        *reply->next++ =
            i < number_bytes ? ((const uint8_t *)number)[i] : (uint8_t)text[i - number_bytes];
    }
}
