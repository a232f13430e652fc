/* A job's randomness comes from the host, from the request's seed, or from the device's pool. */
#include "backend/backend.h"
#include "common/bytes.h"
#include "common/seed.h"
#include "job.h"

/* Replaces the pool's state by a hash of it, a counter and `seed`, and `seed` by further output.
 * The counter and the chaining mean that a replayed seed repeats nothing, and that a later look
 * at the pool does not give away an earlier key. */
static void stir_pool(service_job *job, uint8_t *seed)
{
    static const uint8_t domain[] = "coset pool";
    service_state *service = job->service;
    coset_shake *shake = &job->random_stream;
    uint8_t counter[sizeof service->pool.counter];
    store_le32(counter, service->pool.counter++);

    coset_shake_init(shake, job->context.backend->keccak);
    coset_shake_absorb(shake, domain, sizeof domain);
    coset_shake_absorb(shake, service->pool.state, SERVICE_SEED_BYTES);
    coset_shake_absorb(shake, counter, sizeof counter);
    coset_shake_absorb(shake, seed, SERVICE_SEED_BYTES);
    coset_shake_squeeze(shake, service->pool.state, SERVICE_SEED_BYTES);
    coset_shake_squeeze(shake, seed, SERVICE_SEED_BYTES);
}

_Static_assert(SERVICE_SEED_BYTES == COSET_SEED_BYTES, "the library's test of a seed must fit");

int job_seed_pool(service_job *job)
{
    /* A host that left the field unfilled would get keys that anyone can compute. */
    if (coset_seed_is_zero(job->request.seed)) {
        return COSET_ERROR_RANDOM;
    }
    stir_pool(job, job->request.seed);
    job->service->pool.seeded = true;
    return COSET_OK;
}

int job_prepare_random(service_job *job)
{
    static const uint8_t domain[] = "coset random";
    service_request *request = &job->request;
    job->context.random = (coset_source){job_draw, job};
    if (request->flags & FLAG_HOST_RANDOM) {
        return request->flags & FLAG_SEED ? ERROR_UNSUPPORTED : COSET_OK;
    }
    if (!(request->flags & FLAG_SEED)) {
        if (!job->service->pool.seeded) {
            return ERROR_UNSEEDED;
        }
        stir_pool(job, request->seed);
    }
    uint8_t purpose[4] = {request->operation, 0, 0, request->custom_t};
    store_le16(purpose + 1, request->scheme);

    coset_shake_init(&job->random_stream, job->context.backend->keccak);
    coset_shake_absorb(&job->random_stream, domain, sizeof domain);
    coset_shake_absorb(&job->random_stream, purpose, request->custom_t != 0 ? 4 : 3);
    coset_shake_absorb(&job->random_stream, request->seed, SERVICE_SEED_BYTES);
    /* Key generation takes the seed itself, as specifications define it. */
    const bool generates =
        request->operation == OPERATION_KEYGEN || request->operation == OPERATION_PUBLIC_KEY;
    job->seed_bytes_left = generates ? SERVICE_SEED_BYTES : 0;
    return COSET_OK;
}
