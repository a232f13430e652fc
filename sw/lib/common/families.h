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

#ifndef COSET_FAMILIES
#define COSET_FAMILIES 0xFF
#endif

/* A family is in the tree once its header is. */
#define COSET_TREE_GOPPA COSET_FAMILY_GOPPA
#define COSET_TREE_CFS COSET_FAMILY_CFS
#if __has_include("scheme/stern.h")
#define COSET_TREE_STERN COSET_FAMILY_STERN
#else
#define COSET_TREE_STERN 0
#endif
#if __has_include("scheme/dags.h")
#define COSET_TREE_DAGS COSET_FAMILY_DAGS
#else
#define COSET_TREE_DAGS 0
#endif
#define COSET_TREE_DRANKULA COSET_FAMILY_DRANKULA
#define COSET_TREE_STUDY COSET_FAMILY_STUDY
#define COSET_TREE                                                                  \
    (COSET_TREE_STUDY | COSET_FAMILY_MCELIECE | COSET_TREE_GOPPA | COSET_TREE_CFS | \
     COSET_TREE_STERN | COSET_TREE_DAGS | COSET_TREE_DRANKULA)

#define COSET_HAS(family) (((COSET_FAMILIES) & COSET_TREE & COSET_FAMILY_##family) != 0)
#define COSET_IF(family, pointer) (COSET_HAS(family) ? (pointer) : NULL)

#endif
