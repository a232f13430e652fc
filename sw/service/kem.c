/* Encapsulation and decapsulation. */
#include "job.h"
#include "scheme/scheme.h"

static int encap_streamed(service_job *job, uint8_t *ciphertext)
{
    const coset_scheme_info *sizes = job->sizes;
    const coset_source public_key = {job_read_input, job};

    meter_start(&job->meter, PHASE_OPERATION);
    const int status =
        coset_encap_stream(&job->context, job->scheme, &public_key, ciphertext,
                           sizes->ciphertext_bytes, job->shared_secret, sizes->shared_secret_bytes);
    meter_stop(&job->meter);
    return status;
}

static int encap_loaded(service_job *job, uint8_t *ciphertext)
{
    const coset_scheme_info *sizes = job->sizes;
    uint8_t *bytes = memory_take(&job->memory, sizes->public_key_bytes);
    coset_public_key key;
    int status = job_receive(job, bytes, sizes->public_key_bytes);
    if (status == COSET_OK) {
        meter_start(&job->meter, PHASE_KEY_LOAD);
        status = coset_public_key_load(job->context.backend, job->scheme, &key, bytes,
                                       sizes->public_key_bytes);
        meter_stop(&job->meter);
    }
    if (status == COSET_OK) {
        meter_start(&job->meter, PHASE_OPERATION);
        status = coset_encap_loaded(&job->context, &key, ciphertext, sizes->ciphertext_bytes,
                                    job->shared_secret, sizes->shared_secret_bytes);
        meter_stop(&job->meter);
    }
    return status;
}

int job_encap(service_job *job)
{
    const coset_scheme_info *sizes = job->sizes;
    if (job->request.input_bytes != sizes->public_key_bytes) {
        return COSET_ERROR_LENGTH;
    }
    int status = job_prepare_random(job);
    if (status != COSET_OK) {
        return status;
    }
    uint8_t *ciphertext = memory_take(&job->memory, sizes->ciphertext_bytes);
    job->shared_secret = memory_take(&job->memory, sizes->shared_secret_bytes);
    job_take_workspace(job, &job->context, COSET_ENCAP);
    if (job->memory.exhausted) {
        return ERROR_MEMORY;
    }
    const bool loads = COSET_HAS(TRANSFORM) && job->scheme->family->digest_public_key != NULL &&
                       memory_has_room(&job->memory, sizes->public_key_bytes);
    status = loads ? encap_loaded(job, ciphertext) : encap_streamed(job, ciphertext);
    if (status == COSET_OK) {
        status = job_send(job, ciphertext, sizes->ciphertext_bytes);
    }
    return status == COSET_OK ? job_send(job, job->shared_secret, sizes->shared_secret_bytes)
                              : status;
}

int job_decap(service_job *job)
{
    const coset_scheme_info *sizes = job->sizes;
    const uint32_t key_in_input = job->slot == NULL ? sizes->secret_key_bytes : 0;
    if (job->request.input_bytes != key_in_input + sizes->ciphertext_bytes) {
        return COSET_ERROR_LENGTH;
    }
    const key_layout layout = job_lay_out_key(job);
    int status = job_make_key_ready(job, &layout);
    if (status == COSET_OK) {
        status = job_receive(job, layout.ciphertext, sizes->ciphertext_bytes);
    }
    if (status != COSET_OK) {
        return status;
    }

    meter_start(&job->meter, PHASE_OPERATION);
    status = coset_decap(&job->context, layout.key, layout.ciphertext, sizes->ciphertext_bytes,
                         job->shared_secret, sizes->shared_secret_bytes);
    meter_stop(&job->meter);

    return status == COSET_OK ? job_send(job, job->shared_secret, sizes->shared_secret_bytes)
                              : status;
}
