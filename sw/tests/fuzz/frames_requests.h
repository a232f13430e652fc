/* Requests for every operation, sound unless the script edits them, and what they must give. */
#ifndef FUZZ_FRAMES_REQUESTS_H
#define FUZZ_FRAMES_REQUESTS_H

#include "calls.h"
#include "protocol.h"

typedef struct {
    const sample *valid;
    service_request request;
    byte_string input;
    bool is_sound; /* neither edited, nor disturbed by a frame with a wrong payload */
} planned_request;

planned_request plan_request(const sample *valid);

/* Checks a sound request's reply and output. `has_true_key` is false if it used a slot that may
 * hold some other key. */
void check_answer(const planned_request *plan, bool has_true_key, byte_string reply,
                  byte_string output);

#endif
