/* Identification: the prover runs here, and its challenges follow the request's input. */
#include "coset_identify.h"
#include "job.h"

int job_identify(service_job *job)
{
    const service_request *request = &job->request;
    const unsigned groups = request->argument == 0 ? 1 : request->argument;
    const int masked = (request->flags & FLAG_MASKED) != 0;
    if (groups > coset_identify_rounds(job->scheme)) {
        return COSET_ERROR_UNSUPPORTED;
    }
    if (request->input_bytes != (job->slot == NULL ? job->sizes->secret_key_bytes : 0)) {
        return COSET_ERROR_LENGTH;
    }
    int status = job_prepare_random(job);
    if (status != COSET_OK) {
        return status;
    }
    /* The prover takes the workspace's place, so that loading the key can share it. */
    const key_layout layout = job_lay_out_key(job);
    const uint32_t bytes = coset_prover_bytes(job->scheme, groups, masked);
    coset_prover *prover = memory_take(&job->memory, bytes);
    job->context.workspace = prover;
    job->context.workspace_bytes = (size_t)bytes;
    status = job_make_key_ready(job, &layout);
    if (status != COSET_OK) {
        return status;
    }
    const coset_source in = {job_read_input, job};
    const coset_sink out = {job_write_output, job};
    job->context.observer = (coset_observer){job_observe, job};

    meter_start(&job->meter, PHASE_OPERATION);
    status =
        coset_prover_start(&job->context, prover, (size_t)bytes, layout.key, groups, masked, &out);
    while (coset_prover_is_waiting(prover)) {
        status = coset_prover_step(prover, &in, &out);
    }
    meter_stop(&job->meter);

    return status;
}
