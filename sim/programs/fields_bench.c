/* Serves `coset bench fields` on the SoC. */
#include "../../sw/study/fields/bench.h"
#include "hardware.h"

int main(void)
{
    sdram_start();
    bench_serve();
}
