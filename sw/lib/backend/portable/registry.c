/* The list of back ends for builds that have only the portable one. */
#include "backend/backend.h"

const coset_backend *coset_backend_at(size_t index)
{
    return index == 0 ? &coset_portable_backend : NULL;
}
