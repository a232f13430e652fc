/* Serves `coset bench fields` on the AVR. */
#include "fields/bench.h"

int main(void)
{
    bench_serve();
}
