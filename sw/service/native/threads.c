#include "threads.h"

#include <pthread.h>
#include <stdbool.h>

#include "service_platform.h"

typedef struct {
    void (*task)(void *argument, unsigned index);
    void *argument;
    unsigned index;
    bool started;
    pthread_t thread;
} worker;

static void *work(void *user)
{
    const worker *self = user;
    self->task(self->argument, self->index);
    /* The C library keeps a thread's stack for the next thread. */
    platform_stack_scrub();
    return NULL;
}

static void run(void *user, void (*task)(void *argument, unsigned index), void *argument,
                unsigned count)
{
    (void)user;
    worker workers[COSET_MOST_WORKERS];
    for (unsigned i = 1; i < count; i++) {
        workers[i] = (worker){.task = task, .argument = argument, .index = i};
        workers[i].started = pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0;
    }
    task(argument, 0);
    for (unsigned i = 1; i < count; i++) {
        if (workers[i].started) {
            pthread_join(workers[i].thread, NULL);
        } else {
            task(argument, i);
        }
    }
}

coset_workers posix_workers(void)
{
    return (coset_workers){.run = run, .count = COSET_MOST_WORKERS};
}
