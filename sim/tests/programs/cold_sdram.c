#include "hardware.h"

int main(void)
{
    return (int)REGISTER(MAIN_RAM_BASE);
}
