#include "code/goppa_keygen.h"

#include "common/bytes.h"
#include "common/observer.h"
#include "common/wipe.h"

/* A seed succeeds with probability about 0.29 or more, so all fail with less than 2^-240. */
enum {
    MAX_SEEDS = 512,
    SEED_PREFIX = 0x40
};

/* The start of the workspace, in this order. A seed expands to s and then the last three. */
typedef struct {
    uint16_t *pi;
    uint32_t *order; /* a word for each point */
    uint8_t *element;
    uint8_t *next_seed;
} candidate;

static candidate candidate_in(void *workspace, const coset_goppa_code *code)
{
    candidate draw = {.pi = workspace};
    draw.order = (uint32_t *)(void *)(draw.pi + goppa_points(code));
    draw.element = (uint8_t *)(draw.order + goppa_points(code));
    draw.next_seed = draw.element + 2 * (size_t)code->t;
    return draw;
}

static uint32_t candidate_bytes(const coset_goppa_code *code)
{
    const uint32_t point_bytes = sizeof(uint32_t) + sizeof(uint16_t);
    return aligned_size((uint32_t)goppa_points(code) * point_bytes + 2 * (uint32_t)code->t +
                        COSET_SEED_BYTES);
}

uint32_t coset_goppa_keygen_bytes(const coset_backend *backend, const coset_goppa_code *code)
{
    return candidate_bytes(code) + backend->keygen->scratch_bytes(code);
}

/* One call, so that the sponge can stay in hardware. s borrows the end of pi, which is not yet in
 * use, so `order` is aligned whatever the length of s. */
static void expand_seed(const coset_backend *backend, const coset_goppa_code *code,
                        const candidate *draw, uint32_t domain, const uint8_t *seed,
                        uint8_t *rejection)
{
    const uint8_t prefix = SEED_PREFIX;
    const coset_span parts[] = {
        {&prefix, 1}, {seed, COSET_SEED_BYTES}, {(const uint8_t *)&domain, sizeof domain}};
    uint8_t *const s = (uint8_t *)draw->order - bytes_for_bits(code->n);
    backend->keccak->shake256(s, (size_t)(draw->next_seed - s) + COSET_SEED_BYTES, parts,
                              domain != 0 ? 3 : 2);
    if (rejection != NULL) {
        copy_bytes(rejection, s, bytes_for_bits(code->n));
    }
}

static int try_seed(const coset_context *context, const coset_goppa_parameters *parameters,
                    uint32_t domain, const coset_sink *public_key, uint8_t *secret_key,
                    uint8_t *rejection)
{
    const coset_goppa_code *code = &parameters->code;
    const coset_keygen_kernels *kernels = context->backend->keygen;
    const coset_keygen_job job = {code, (uint8_t *)context->workspace + candidate_bytes(code),
                                  &context->observer, context->backend};
    const candidate draw = candidate_in(context->workspace, code);
    uint8_t *goppa = secret_key + COSET_GOPPA_POLYNOMIAL_AT;

    int status = coset_notify(job.observer, "seed");
    if (status == COSET_OK) {
        expand_seed(context->backend, code, &draw, domain, secret_key, rejection);
        status = kernels->minimal_polynomial(&job, &parameters->extension, draw.element, goppa);
    }
    if (status == COSET_OK) {
        status = kernels->sorting_permutation(&job, draw.order, draw.pi);
    }
    if (status == COSET_OK) {
        status = kernels->public_key(&job, parameters->semi_systematic, goppa, draw.pi,
                                     secret_key + COSET_SEED_BYTES, public_key);
    }
    if (status == COSET_OK) {
        status = kernels->control_bits(&job, draw.pi, secret_key + COSET_GOPPA_CONTROL_AT(code->t));
    }
    return status;
}

int coset_goppa_keygen(const coset_context *context, const coset_goppa_parameters *parameters,
                       uint32_t domain, const coset_sink *public_key, uint8_t *secret_key,
                       uint8_t *rejection)
{
    const uint8_t *next_seed = candidate_in(context->workspace, &parameters->code).next_seed;
    if (parameters->extension.coefficient[0] == 0) {
        return COSET_ERROR_UNSUPPORTED;
    }
    int status = COSET_REJECTED;
    for (unsigned attempt = 0; attempt < MAX_SEEDS && status == COSET_REJECTED; attempt++) {
        if (attempt > 0) {
            copy_bytes(secret_key, next_seed, COSET_SEED_BYTES);
        }
        status = try_seed(context, parameters, domain, public_key, secret_key, rejection);
    }
    if (context->backend->keygen->finish != NULL) {
        context->backend->keygen->finish();
    }
    coset_wipe_stack(); /* the kernels go deeper than the wipe at the end of the call */
    return status == COSET_REJECTED ? COSET_ERROR_RANDOM : status;
}
