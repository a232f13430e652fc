/* coset_wipe() itself is public, and declared in coset.h. */
#ifndef COSET_WIPE_H
#define COSET_WIPE_H

#include "coset.h"

/* Clears the stack just below the caller, where the functions that it has called left
 * their locals and spilled registers. */
void coset_wipe_stack(void);

#endif
