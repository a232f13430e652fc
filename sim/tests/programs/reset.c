#include "reset.h"

static bool is_first_start(void)
{
    return REGISTER(MAIN_RAM_BASE + MAIN_RAM_SIZE - 4)++ == 0;
}

static void restart(void)
{
    __asm__ volatile("j _start");
}
