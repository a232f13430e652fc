#include "../reset.h"

static bool is_first_start(void)
{
    return GPIOR2++ == 0;
}

static void restart(void)
{
    __asm__ volatile("jmp main"); /* the simulator takes a jump to 0 for a crash */
}
