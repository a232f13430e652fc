/* Places one request's buffers in the fast and large areas, and keeps track of the loaded key.
 *
 * Buffers are taken from the bottom of an area and the key from its top. No address depends on
 * an earlier request, so neither does a cycle count. A loaded key that is in the way is dropped. */
#ifndef SERVICE_PLACEMENT_H
#define SERVICE_PLACEMENT_H

#include "service.h"

enum {
    AREAS = 2
};

typedef struct {
    service_state *service;
    service_area unused[AREAS]; /* fastest first */
    service_area last;          /* what memory_take() was last asked for, even in vain */
    uint32_t taken_bytes;
    uint32_t peak_bytes; /* counts what did not fit too */
    bool exhausted;      /* some buffer did not fit */
} service_memory;

void memory_start(service_memory *memory, service_state *service);

bool memory_has_room(const service_memory *memory, uint32_t bytes);

/* Each gives NULL and sets `exhausted` when there is no room. */
void *memory_take(service_memory *memory, uint32_t bytes);
coset_key *memory_take_key(service_memory *memory, uint32_t bytes);

/* Lets later buffers overlap `buffer`, if it is the last that memory_take() gave. */
void memory_share(service_memory *memory, const void *buffer);

/* Wipes the loaded key, if there is one. */
void memory_drop_key(service_state *service);

#endif
