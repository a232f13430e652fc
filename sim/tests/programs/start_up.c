#include <stddef.h>

#include "hardware.h"
#include "service_platform.h"

static volatile char initialised[17] = {'s', 'e', 'v', 'e', 'n', 't', 'e', 'e', 'n',
                                        ' ', 'l', 'e', 't', 't', 'e', 'r', 's'};
static volatile char cleared[3];

int main(void)
{
    for (size_t i = 0; i < sizeof initialised; i++) {
        platform_put_byte((uint8_t)initialised[i]);
    }
    for (size_t i = 0; i < sizeof cleared; i++) {
        platform_put_byte((uint8_t)cleared[i]);
    }
    return 1;
}
