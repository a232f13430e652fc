/* Takes the link's place in a firmware's main.c. On the first start it leaves a mark at both ends
 * of each area, and restarts. On the second it sends the number of marks that are left. */
#include <stdbool.h>

#include "hardware.h"
#include "serial_link.h"
#include "service_platform.h"

/* The program defines these. */
static bool is_first_start(void);
static void restart(void);

static uint8_t swap_marks(service_area area)
{
    if (area.bytes == 0) {
        return 0;
    }
    volatile uint8_t *const first = area.base;
    volatile uint8_t *const last = area.base + area.bytes - 1;
    const uint8_t left = (uint8_t)((*first != 0) + (*last != 0));
    *first = *last = 1;
    return left;
}

void link_serve(link_state *link, service_state *service)
{
    (void)link;
    const service_config *config = &service->config;
    const uint8_t left = (uint8_t)(swap_marks(config->fast) + swap_marks(config->large));
    if (is_first_start()) {
        restart();
    }
    platform_put_byte(left);
    (void)platform_get_byte();
}
