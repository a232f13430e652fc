/* Serves requests from the serial port, for ever. The build defines IMAGE_NAME and SLOT_BYTES. */
#include "common/bytes.h"
#include "hardware.h"
#include "serial_link.h"
#include "service_platform.h"

static service_state service;
static link_state link;

/* Not inlined, so that its frame is off the stack before the first request. */
static COSET_NOINLINE void start_service(void)
{
    uint8_t *const slots = STACK_BOTTOM - SERVICE_SLOTS * SLOT_BYTES;
    uint8_t *const area = (uint8_t *)(uintptr_t)aligned_size((uintptr_t)ram_free);
    const service_config config = {
        .profile = IMAGE_NAME,
        .clock_hz = CLOCK_HZ,
        .fast = {area, (uint32_t)(slots - area)},
        .slots = {slots, SERVICE_SLOTS * SLOT_BYTES},
    };
    /* The RAM keeps a loaded key, or a job's workspace and stack, through a reset. */
    coset_wipe(config.fast.base, (size_t)config.fast.bytes);
    platform_stack_scrub();
    service_start(&service, &config);
}

int main(void)
{
    start_service();
    for (;;) {
        link_serve(&link, &service);
    }
}
