/* The input of the study operations begins with this. docs/root-finding.md gives its bytes. */
#ifndef SERVICE_STUDY_H
#define SERVICE_STUDY_H

#include "goppa/finder.h"

#define STUDY_METHOD_BYTES 6

_Static_assert(sizeof(study_method) == STUDY_METHOD_BYTES, "a method has no padding");

#endif
