/* Patterson's decoder as a table of Goppa kernels, so that every Goppa scheme can run on it
 * unchanged. Variable time. */
#ifndef STUDY_DECODER_H
#define STUDY_DECODER_H

#include "finder.h"

/* Only the observer reaches a kernel from the caller's context, so its `user` must be the prepared
 * study_finder. After decoding, the finder's polynomial is the locator. The caller wipes it. */
extern const coset_goppa_kernels study_patterson_kernels;

#endif
