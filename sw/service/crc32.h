#ifndef SERVICE_CRC32_H
#define SERVICE_CRC32_H

#include <stddef.h>
#include <stdint.h>

/* The CRC-32 of zlib and Ethernet over the first `bytes` of `words`, which may be secret. */
uint32_t service_crc32(const uint32_t *words, size_t bytes);

#endif
