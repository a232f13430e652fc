/* Which families of schemes a build holds. A small target defines COSET_FAMILIES as the sum of
 * those that it wants, and the linker drops the code of the others. */
#ifndef COSET_FAMILIES_H
#define COSET_FAMILIES_H

#include <stddef.h>

#define COSET_FAMILY_MCELIECE 0x01
#define COSET_FAMILY_GOPPA 0x02
#define COSET_FAMILY_CFS 0x04
#define COSET_FAMILY_STERN 0x08 /* and AGS */
#define COSET_FAMILY_DAGS 0x10
#define COSET_FAMILY_DRANKULA 0x20
#define COSET_FAMILY_STUDY 0x40 /* no schemes: the service's study operations */

/* Groups that share code. */
#define COSET_FAMILY_BINARY_GOPPA (COSET_FAMILY_MCELIECE | COSET_FAMILY_GOPPA)
#define COSET_FAMILY_TRANSFORM (COSET_FAMILY_GOPPA | COSET_FAMILY_DAGS | COSET_FAMILY_DRANKULA)
#define COSET_FAMILY_SIGNATURE (COSET_FAMILY_CFS | COSET_FAMILY_STERN)
#define COSET_FAMILY_KEM (COSET_FAMILY_MCELIECE | COSET_FAMILY_TRANSFORM)

/* Firmware that names none must not outgrow its ROM when a release adds a family. */
#ifndef COSET_FAMILIES
#if __STDC_HOSTED__ || __SIZEOF_POINTER__ > 4
#define COSET_FAMILIES 0xFF
#else
#define COSET_FAMILIES COSET_FAMILY_MCELIECE
#endif
#endif

#define COSET_HAS(family) (((COSET_FAMILIES) & COSET_FAMILY_##family) != 0)
#define COSET_IF(family, pointer) (COSET_HAS(family) ? (pointer) : NULL)

#endif
