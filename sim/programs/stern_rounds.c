/* Serves `coset bench ags` on the SoC. */
#include "stern_rounds.h"

#include "hardware.h"

int main(void)
{
    sdram_start();
    while (serve_few_rounds() == COSET_OK) {
    }
    return 1;
}
