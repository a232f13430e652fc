/* Root finding by a chosen method, alone or within Patterson's decoder. */
#include "study.h"

#include "common/observer.h"
#include "goppa/decoder.h"
#include "job.h"
#include "scheme/goppa_kem.h"

typedef struct {
    study_finder finder; /* first, since the decoder takes the observer's `user` for it */
    coset_observer observer;
    uint8_t *memory;
    uint32_t bytes;
} study_job;

static uint32_t polynomial_bytes(const study_finder *finder)
{
    return (finder->code->t + 1U) * (uint32_t)sizeof(coset_gf);
}

/* Also turns 0 points into the number that it stands for. */
static bool settle_method(study_finder *finder)
{
    study_method *method = &finder->method;
    const uint16_t size = (uint16_t)(1U << finder->code->m);
    const unsigned of_decoder = STUDY_UNPROTECTED | STUDY_SUPPORT_ORDER | STUDY_SEND_LOCATOR;
    const unsigned switches = STUDY_UNMASKED | (finder->for_decoder ? of_decoder : 0);
    const bool is_eval = method->finder == STUDY_EVAL || method->finder == STUDY_EVAL_DIV;
    const bool is_hybrid = method->finder >= STUDY_DCMP_DIV;
    const bool scans_support = method->switches & STUDY_SUPPORT_ORDER;
    if (method->finder >= STUDY_FINDERS || (method->switches & ~switches) != 0 ||
        (scans_support && !is_eval) ||
        (is_hybrid ? method->a == 0 : (method->a | method->b) != 0) ||
        method->points > (finder->for_decoder ? 0 : size)) {
        return false;
    }
    if (method->points == 0) {
        method->points = scans_support ? finder->code->n : size;
    }
    return true;
}

/* Reads the method, and builds its tables. */
static int begin(service_job *job, study_job *study)
{
    study_finder *finder = &study->finder;
    finder->code = coset_goppa_code_of(job->scheme);
    if (finder->code == NULL) {
        return COSET_ERROR_UNSUPPORTED;
    }
    const uint32_t rest = finder->for_decoder
                              ? job->sizes->secret_key_bytes + job->sizes->ciphertext_bytes
                              : polynomial_bytes(finder);
    if (job->request.input_bytes != STUDY_METHOD_BYTES + rest) {
        return COSET_ERROR_LENGTH;
    }
    job->request.input_bytes = rest;
    if (job_receive(job, (uint8_t *)&finder->method, STUDY_METHOD_BYTES) != COSET_OK) {
        return COSET_ERROR_STREAM;
    }
    if (!settle_method(finder)) {
        return ERROR_UNSUPPORTED;
    }
    finder->ct = job->context.backend->goppa->roots;
    if (finder->ct == NULL) {
        return ERROR_UNSUPPORTED;
    }

    study->bytes = study_finder_place(finder, NULL);
    study->memory = memory_take(&job->memory, study->bytes);
    if (study->memory != NULL) {
        study_finder_place(finder, study->memory);
        meter_start(&job->meter, PHASE_KEY_LOAD);
        study_finder_prepare(finder);
        meter_stop(&job->meter);
    }
    return COSET_OK;
}

/* The reply names a back end only if the library's kernel did all the work. */
static int end(service_job *job, study_job *study, int status)
{
    static const coset_backend named_study = {.name = "study"};
    if (study->finder.for_decoder || study->finder.method.finder != STUDY_CT) {
        job->context.backend = &named_study;
    }
    coset_wipe(study->memory, (size_t)study->bytes);
    return status;
}

static int receive_polynomial(const service_job *job, const study_finder *finder)
{
    if (job_receive(job, (uint8_t *)finder->polynomial, polynomial_bytes(finder)) != COSET_OK) {
        return COSET_ERROR_STREAM;
    }
    unsigned all = 0;
    for (size_t i = 0; i <= finder->code->t; i++) {
        all |= finder->polynomial[i];
    }
    return all != 0 && all >> finder->code->m == 0 ? COSET_OK : COSET_ERROR_ENCODING;
}

int job_roots(service_job *job)
{
    study_job study = {0};
    study_finder *finder = &study.finder;
    int status = begin(job, &study);
    if (status == COSET_OK) {
        status = job->memory.exhausted ? ERROR_MEMORY : receive_polynomial(job, finder);
    }
    if (status == COSET_OK) {
        meter_start(&job->meter, PHASE_OPERATION);
        status = study_find_roots(finder);
        meter_stop(&job->meter);
    }
    if (status == COSET_OK) {
        study_list_roots(finder);
        status = job_send(job, (const uint8_t *)finder->roots,
                          finder->count * (uint32_t)sizeof(coset_gf));
    }
    return end(job, &study, status);
}

static int pass_on(void *user, const char *stage)
{
    return coset_notify(&((const study_job *)user)->observer, stage);
}

/* An ordinary decapsulation, on a back end whose Goppa kernels are Patterson's. If the finder did
 * not fit, it stops before any kernel runs, with the whole need counted. */
static int decap_with_patterson(service_job *job, study_job *study)
{
    const coset_context ordinary = job->context;
    coset_backend backend = *ordinary.backend;
    backend.goppa = &study_patterson_kernels;
    study->observer = ordinary.observer;
    job->context.backend = &backend;
    job->context.observer = (coset_observer){pass_on, study};
    const int status = job_decap(job);
    memory_drop_key(job->service); /* it points at `backend` */
    job->context = ordinary;
    return status;
}

int job_study_decap(service_job *job)
{
    study_job study = {.finder.for_decoder = true};
    const study_finder *finder = &study.finder;
    int status = begin(job, &study);
    if (status == COSET_OK) {
        status = decap_with_patterson(job, &study);
    }
    if (status == COSET_OK && (finder->method.switches & STUDY_SEND_LOCATOR)) {
        status = job_send(job, (const uint8_t *)finder->polynomial, polynomial_bytes(finder));
    }
    return end(job, &study, status);
}
