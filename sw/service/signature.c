/* Signing and verification. The host hashes the message, and sends its digest. */
#include "common/bytes.h"
#include "job.h"

int job_sign(service_job *job)
{
    const service_request *request = &job->request;
    const uint32_t key_in_input = job->slot == NULL ? job->sizes->secret_key_bytes : 0;
    if (request->input_bytes != key_in_input + COSET_DIGEST_BYTES) {
        return COSET_ERROR_LENGTH;
    }
    int status = job_prepare_random(job);
    if (status != COSET_OK) {
        return status;
    }
    coset_sign_options options = {job->service->config.workers,
                                  (request->flags & FLAG_MASKED) != 0};
    options.workers.count = (unsigned)min_size(options.workers.count, request->argument);

    const key_layout layout = job_lay_out_key(job);
    uint8_t *digest = memory_take(&job->memory, COSET_DIGEST_BYTES);
    const uint32_t bytes = coset_sign_workspace_bytes(job->context.backend, job->scheme, &options);
    job->context.workspace = memory_take(&job->memory, bytes);
    job->context.workspace_bytes = (size_t)bytes;
    status = job_make_key_ready(job, &layout);
    if (status == COSET_OK) {
        status = job_receive(job, digest, COSET_DIGEST_BYTES);
    }
    if (status != COSET_OK) {
        return status;
    }
    const coset_sink signature = {job_write_output, job};
    coset_sign_result result;
    job->context.observer = (coset_observer){job_observe, job};

    meter_start(&job->meter, PHASE_OPERATION);
    status = coset_sign_stream(&job->context, layout.key, &options, digest, COSET_DIGEST_BYTES,
                               &signature, &result);
    meter_stop(&job->meter);

    job->attempts = result.attempts;
    return status;
}

int job_verify(service_job *job)
{
    const uint32_t fixed_bytes = COSET_DIGEST_BYTES + job->sizes->public_key_bytes;
    if (job->request.input_bytes < fixed_bytes) {
        return COSET_ERROR_LENGTH;
    }
    uint8_t *digest = memory_take(&job->memory, COSET_DIGEST_BYTES);
    job_take_workspace(job, &job->context, COSET_VERIFY);
    int status =
        job->memory.exhausted ? ERROR_MEMORY : job_receive(job, digest, COSET_DIGEST_BYTES);
    if (status != COSET_OK) {
        return status;
    }
    /* The host sends the key and the signature in the order in which the library reads them. */
    const coset_source input = {job_read_input, job};

    meter_start(&job->meter, PHASE_OPERATION);
    status = coset_verify_stream(&job->context, job->scheme, &input, digest, COSET_DIGEST_BYTES,
                                 &input, job->request.input_bytes - fixed_bytes);
    meter_stop(&job->meter);

    job->is_valid = status == COSET_OK;
    return status == COSET_ERROR_INVALID ? COSET_OK : status;
}
