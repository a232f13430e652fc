/* Lends the library POSIX threads. They start when first needed, and between rounds they stay
 * awake, since waking a core can take a tenth of a signature's time. So stop them after each call.
 */
#ifndef SERVICE_THREADS_H
#define SERVICE_THREADS_H

#include <pthread.h>
#include <stdatomic.h>

#include "coset.h"

/* The members are private. */
typedef struct {
    void (*task)(void *argument, unsigned index);
    void *argument;
    atomic_uint unclaimed;
    atomic_uint unfinished;
    atomic_bool stopping;
    unsigned started;
    pthread_t threads[COSET_MOST_WORKERS - 1];
} thread_pool;

coset_workers thread_pool_lend(thread_pool *pool);

/* Ends the threads. The pool can be used again. */
void thread_pool_stop(thread_pool *pool);

#endif
