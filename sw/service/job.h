/* One request in progress, and the operations that act on it.
 * Each operation returns COSET_OK or a negative error. */
#ifndef SERVICE_JOB_H
#define SERVICE_JOB_H

#include "common/shake.h"
#include "meter.h"
#include "placement.h"

typedef struct {
    service_request request;
    service_state *service;
    const service_channel *channel;
    const coset_scheme *scheme;
    const coset_scheme_info *sizes;
    service_slot *slot; /* NULL when the request names none */
    coset_context context;
    service_memory memory;
    service_meter meter;
    uint64_t last_sign_of_life;

    /* These two buffers are wiped when the job ends. */
    uint8_t *secret_key;
    uint8_t *shared_secret;

    uint8_t *public_key_copy; /* where the next bytes of a public key are also kept, or NULL */

    coset_shake random_stream;
    size_t seed_bytes_left; /* of request.seed, given out before the stream */
} service_job;

/* callbacks.c: the channel as the library sees it, with the meter stopped while it is in use. */
int job_read_input(void *user, uint8_t *out, size_t length);
int job_write_public_key(void *user, const uint8_t *data, size_t length);
int job_observe(void *user, const char *stage);

/* randomness.c */
int job_seed_pool(service_job *job);
int job_prepare_random(service_job *job);

/* kem.c */
int job_keygen(service_job *job);
int job_encap(service_job *job);
int job_decap(service_job *job);
int job_load(service_job *job);
int job_public_key(service_job *job);

#endif
