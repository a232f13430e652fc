/* Runs steps twice, with different secrets, on a painted 64 KiB stack. */
#ifndef PAINTED_STACK_H
#define PAINTED_STACK_H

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

/* Static, so that the thread's registers are the same in both runs. */
static int (*volatile take_step)(int step);
static volatile int current_run;
static volatile int current_step;

static void *step_and_copy_stack(void *unused)
{
    const volatile uint8_t *painted = stack;
    const int status = take_step(current_step);
    /* No call may come before the copy: it would overwrite what is to be seen. */
    below_thread = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack;
    for (size_t i = 0; i < below_thread; i++) {
        left_behind[current_run][current_step][i] = painted[i];
    }
    require(status == COSET_OK, "the operation succeeds");
    return unused;
}

static void step_in_thread(void)
{
    pthread_attr_t attributes;
    pthread_t thread;
    memset(stack, PAINT, sizeof stack);
    require(pthread_attr_init(&attributes) == 0 &&
                pthread_attr_setstack(&attributes, stack, sizeof stack) == 0 &&
                pthread_create(&thread, &attributes, step_and_copy_stack, NULL) == 0 &&
                pthread_join(thread, NULL) == 0,
            "the thread runs");
}

/* Prints a line for each step: the bytes it used, and how many the two runs left different. */
static void print_stack_use(int (*take)(int step), int steps)
{
    take_step = take;
    for (current_run = 0; current_run < RUNS; current_run++) {
        for (current_step = 0; current_step < steps; current_step++) {
            step_in_thread();
        }
    }
    for (int step = 0; step < steps; step++) {
        size_t untouched = 0;
        size_t different = 0;
        while (left_behind[0][step][untouched] == PAINT) {
            untouched++;
        }
        for (size_t i = 0; i < below_thread; i++) {
            different += left_behind[0][step][i] != left_behind[1][step][i];
        }
        (void)printf("%zu %zu\n", below_thread - untouched, different);
    }
}

#endif
