/* stack SCHEME BACKEND: what each operation of a KEM uses of the stack, and leaves there. */
#include "painted_stack.h"
/* Lets the taint check's builds, with every compiler and level, serve here too. */
#include "tainted.h"

static kem_run run;

static int perform_step(int step)
{
    return perform(&run, step);
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: stack SCHEME BACKEND");
    begin_run(&run, argv[1], argv[2], 0);
    print_stack_use(perform_step, OPERATIONS);
    return 0;
}
