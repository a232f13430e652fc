#define _GNU_SOURCE /* NOLINT: the C library asks for this name */
#include "threads.h"

#include <sched.h>
#include <stdbool.h>

#include "service_platform.h"

/* Does one task of the round, or gives the core away if none is left. */
static void help(thread_pool *pool)
{
    unsigned left = atomic_load(&pool->unclaimed);
    if (left > 0 && atomic_compare_exchange_strong(&pool->unclaimed, &left, left - 1)) {
        pool->task(pool->argument, left - 1);
        atomic_fetch_sub(&pool->unfinished, 1);
    } else {
        sched_yield();
    }
}

static void *work(void *user)
{
    thread_pool *pool = user;
    while (!atomic_load(&pool->stopping)) {
        help(pool);
    }
    /* The C library keeps a thread's stack for the next thread. */
    platform_stack_scrub();
    return NULL;
}

/* Linux may queue a new thread behind its busy parent for milliseconds, beside an idle core. */
static void move_off_this_core(pthread_t thread)
{
#ifdef __linux__
    cpu_set_t cores;
    const int core = sched_getcpu();
    if (core >= 0 && sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) > 1) {
        CPU_CLR((size_t)core, &cores);
        (void)pthread_setaffinity_np(thread, sizeof cores, &cores);
    }
#else
    (void)thread;
#endif
}

/* The caller takes the tasks of threads that are late, or that could not be started. */
static void run(void *user, void (*task)(void *argument, unsigned index), void *argument,
                unsigned count)
{
    thread_pool *pool = user;
    while (pool->started + 1 < count &&
           pthread_create(&pool->threads[pool->started], NULL, work, pool) == 0) {
        move_off_this_core(pool->threads[pool->started++]);
    }
    pool->task = task;
    pool->argument = argument;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    while (atomic_load(&pool->unfinished) > 0) {
        help(pool);
    }
}

coset_workers thread_pool_lend(thread_pool *pool)
{
    *pool = (thread_pool){.started = 0};
    return (coset_workers){.run = run, .user = pool, .count = COSET_MOST_WORKERS};
}

void thread_pool_stop(thread_pool *pool)
{
    atomic_store(&pool->stopping, true);
    while (pool->started > 0) {
        pthread_join(pool->threads[--pool->started], NULL);
    }
    atomic_store(&pool->stopping, false);
}
