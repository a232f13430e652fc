#include "slots.h"

#include "common/bytes.h"
#include "placement.h"

uint32_t slot_bytes(const service_state *service)
{
    return service->config.slots.bytes / SERVICE_SLOTS / COSET_ALIGNMENT * COSET_ALIGNMENT;
}

/* The same for every scheme, so that a wipe also reaches a key left from before a reset. */
static uint32_t secret_room(const service_state *service)
{
    uint32_t largest = 0;
    for (size_t i = 0; coset_scheme_at(i) != NULL; i++) {
        largest = max_u32(largest, coset_scheme_describe(coset_scheme_at(i))->secret_key_bytes);
    }
    largest = aligned_size(largest);
    return largest < slot_bytes(service) ? largest : slot_bytes(service);
}

static uint8_t *slot_memory(const service_state *service, const service_slot *slot)
{
    return service->config.slots.base + (size_t)(slot - service->slots) * slot_bytes(service);
}

uint8_t *slot_secret_key(const service_state *service, const service_slot *slot,
                         const coset_scheme_info *sizes)
{
    return sizes->secret_key_bytes <= slot_bytes(service) ? slot_memory(service, slot) : NULL;
}

uint8_t *slot_public_key(const service_state *service, const service_slot *slot,
                         const coset_scheme_info *sizes)
{
    const uint32_t offset = secret_room(service);
    const bool fits = sizes->public_key_bytes <= slot_bytes(service) - offset;
    return fits ? slot_memory(service, slot) + offset : NULL;
}

void slot_wipe(service_state *service, service_slot *slot)
{
    if (service->loaded.slot == slot) {
        memory_drop_key(service);
    }
    if (slot_bytes(service) > 0) {
        coset_wipe(slot_memory(service, slot), secret_room(service));
    }
    *slot = (service_slot){0};
}

void slot_store(service_state *service, service_slot *slot, const coset_scheme *scheme,
                const uint8_t *secret_key)
{
    slot_wipe(service, slot);
    copy_bytes(slot_memory(service, slot), secret_key,
               coset_scheme_describe(scheme)->secret_key_bytes);
    slot->scheme = scheme;
}

void slots_wipe_all(service_state *service)
{
    for (size_t i = 0; i < SERVICE_SLOTS; i++) {
        slot_wipe(service, &service->slots[i]);
    }
}
