#ifndef COSET_OBSERVER_H
#define COSET_OBSERVER_H

#include "common/compiler.h"
#include "coset.h"

/* Gives COSET_OK or COSET_ERROR_CANCELLED. coset.h says which calls heed the latter. */
static inline int coset_notify(const coset_observer *observer, const char *stage)
{
    if (COSET_RARELY(observer != NULL && observer->notify != NULL)) {
        return observer->notify(observer->user, stage) == 0 ? COSET_OK : COSET_ERROR_CANCELLED;
    }
    return COSET_OK;
}

#endif
