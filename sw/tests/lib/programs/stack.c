/* stack SCHEME BACKEND: runs each operation twice, with different secrets, on a painted 64 KiB
 * stack. Prints a line for each: the bytes it used, and how many were left different by the two
 * runs. */
#include <pthread.h>

#include "kem_run.h"

enum {
    STACK_BYTES = 64 * 1024,
    PAINT = 0xA5,
    RUNS = 2
};

static _Alignas(4096) uint8_t stack[STACK_BYTES];
static uint8_t left_behind[RUNS][OPERATIONS][STACK_BYTES];
static size_t below_thread;
static kem_run run;

/* Static, so that the thread's registers are the same in both runs. */
static volatile int current_run;
static volatile int current_operation;

/* Lets the taint check's builds, with every compiler and level, serve here too. */
void coset_taint_declassify(const void *memory, size_t bytes);

void coset_taint_declassify(const void *memory, size_t bytes)
{
    (void)memory;
    (void)bytes;
}

static void *perform_and_copy_stack(void *unused)
{
    const volatile uint8_t *painted = stack;
    const int status = perform(&run, current_operation);
    /* No call may come before the copy: it would overwrite what is to be seen. */
    below_thread = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack;
    for (size_t i = 0; i < below_thread; i++) {
        left_behind[current_run][current_operation][i] = painted[i];
    }
    require(status == COSET_OK, "the operation succeeds");
    return unused;
}

static void perform_in_thread(void)
{
    pthread_attr_t attributes;
    pthread_t thread;
    memset(stack, PAINT, sizeof stack);
    require(pthread_attr_init(&attributes) == 0 &&
                pthread_attr_setstack(&attributes, stack, sizeof stack) == 0 &&
                pthread_create(&thread, &attributes, perform_and_copy_stack, NULL) == 0 &&
                pthread_join(thread, NULL) == 0,
            "the thread runs");
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: stack SCHEME BACKEND");
    begin_run(&run, argv[1], argv[2], 0);
    for (current_run = 0; current_run < RUNS; current_run++) {
        for (current_operation = 0; current_operation < OPERATIONS; current_operation++) {
            perform_in_thread();
        }
    }
    for (int operation = 0; operation < OPERATIONS; operation++) {
        size_t untouched = 0;
        size_t different = 0;
        while (left_behind[0][operation][untouched] == PAINT) {
            untouched++;
        }
        for (size_t i = 0; i < below_thread; i++) {
            different += left_behind[0][operation][i] != left_behind[1][operation][i];
        }
        (void)printf("%zu %zu\n", below_thread - untouched, different);
    }
    return 0;
}
