#include "placement.h"

#include "common/bytes.h"

void memory_start(service_memory *memory, service_state *service)
{
    *memory = (service_memory){
        .service = service,
        .unused = {service->config.fast, service->config.large},
    };
    for (size_t i = 0; i < AREAS; i++) {
        memory->unused[i].bytes -= memory->unused[i].bytes % COSET_ALIGNMENT;
    }
}

/* Shortens the first area with room by `bytes`, and gives it. */
static service_area *reserve(service_memory *memory, uint32_t bytes)
{
    memory->taken_bytes += bytes;
    memory->peak_bytes = max_u32(memory->peak_bytes, memory->taken_bytes);
    for (size_t i = 0; i < AREAS; i++) {
        service_area *area = &memory->unused[i];
        if (area->base != NULL && bytes <= area->bytes) {
            area->bytes -= bytes;
            return area;
        }
    }
    memory->exhausted = true;
    return NULL;
}

bool memory_has_room(const service_memory *memory, uint32_t bytes)
{
    return aligned_size(bytes) <= max_u32(memory->unused[0].bytes, memory->unused[1].bytes);
}

void *memory_take(service_memory *memory, uint32_t bytes)
{
    bytes = aligned_size(bytes);
    service_area *area = reserve(memory, bytes);
    memory->last = (service_area){area == NULL ? NULL : area->base, bytes};
    if (area == NULL) {
        return NULL;
    }
    uint8_t *const buffer = area->base;
    area->base += bytes;

    const uintptr_t key = (uintptr_t)memory->service->loaded.key;
    if (key < (uintptr_t)area->base && key + memory->service->loaded.bytes > (uintptr_t)buffer) {
        memory_drop_key(memory->service);
    }
    return buffer;
}

coset_key *memory_take_key(service_memory *memory, uint32_t bytes)
{
    const service_area *area = reserve(memory, aligned_size(bytes));
    return area == NULL ? NULL : (coset_key *)(void *)(area->base + area->bytes);
}

void memory_share(service_memory *memory, const void *buffer)
{
    if (buffer != memory->last.base) {
        return;
    }
    const uint32_t bytes = memory->last.bytes;
    memory->last.bytes = 0;
    memory->taken_bytes -= bytes;
    for (size_t i = 0; i < AREAS && buffer != NULL; i++) {
        service_area *area = &memory->unused[i];
        if ((uintptr_t)area->base == (uintptr_t)buffer + bytes) {
            area->base -= bytes;
            area->bytes += bytes;
            return;
        }
    }
}

void memory_drop_key(service_state *service)
{
    if (service->loaded.key != NULL) {
        coset_key_wipe(service->loaded.key);
    }
    zero_bytes(&service->loaded, sizeof service->loaded);
}
