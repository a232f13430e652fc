/* Serves the bench on standard input and output. */
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "service_platform.h"

static bool replying;

uint8_t platform_get_byte(void)
{
    if (replying && fflush(stdout) != 0) {
        exit(EXIT_FAILURE);
    }
    replying = false;
    const int byte = getchar();
    if (byte == EOF) {
        exit(EXIT_SUCCESS);
    }
    return (uint8_t)byte;
}

void platform_put_byte(uint8_t byte)
{
    replying = true;
    (void)putchar(byte);
}

int main(void)
{
    /* A whole reply fits, so that no write falls between two measurements. */
    static char buffer[1 << 17];
    (void)setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    bench_serve();
}
