/* The accelerators' drivers. Define COSET_GOPPA_BASE, COSET_CFS_BASE and COSET_KECCAK_BASE, for
 * those that the SoC has, on the command line or in a header given with -include, such as mem.h.
 * The drivers are not reentrant: one thread may use them at a time. */
#ifndef COSET_SOC_DRIVERS_H
#define COSET_SOC_DRIVERS_H

#include <stdbool.h>

#include "backend/backend.h"

#define COSET_REGISTERS(base) ((volatile uint32_t *)(base))

extern const coset_goppa_kernels coset_soc_goppa;
extern const coset_keccak_kernels coset_soc_keccak;
COSET_DECLARE_OTHER_KERNELS(soc);

#endif
