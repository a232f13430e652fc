/* detection MASK: lists the back ends of an x86 that lacks the features in MASK, which has the
 * bits of the compiler's run-time library. */
#include <stdio.h>
#include <stdlib.h>

#include "coset.h"

/* NOLINTNEXTLINE(bugprone-reserved-identifier): it belongs to that library. */
extern unsigned __cpu_model[4];

int main(int argc, char **argv)
{
    if (argc != 2) {
        return 1;
    }
    __cpu_model[3] &= ~(unsigned)strtoul(argv[1], NULL, 10);
    for (size_t i = 0; coset_backend_at(i) != NULL; i++) {
        (void)puts(coset_backend_name(coset_backend_at(i)));
    }
    return 0;
}
