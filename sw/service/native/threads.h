#ifndef SERVICE_THREADS_H
#define SERVICE_THREADS_H

#include "coset.h"

/* Lends the library POSIX threads, for as long as each call lasts. */
coset_workers posix_workers(void);

#endif
