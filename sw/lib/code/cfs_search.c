#include "code/cfs_search.h"

#include "common/bytes.h"
#include "common/observer.h"

/* Each worker's share of a round, in ranges. It outweighs starting the threads. */
enum {
    SHARE = 256
};

/* A CPU without atomic instructions has one worker. */
#define CAN_SHARE __atomic_always_lock_free(sizeof(uint32_t), 0)

typedef struct {
    uint32_t found; /* the round's `end` if nothing was */
    int status;
} outcome;

typedef struct {
    const coset_cfs_kernels *kernels;
    const coset_cfs_job *job;
    coset_cfs_plan plan;
    unsigned workers;
    uint8_t *scratch;
    uint32_t unclaimed; /* the first attempt that no worker has taken */
    uint32_t end;
} search_round;

static unsigned usable_workers(const coset_cfs_plan *plan, const coset_workers *workers)
{
    return CAN_SHARE && plan->is_reentrant ? workers->count : 1;
}

/* A worker's memory is its outcome, then the kernel's scratch. */
static uint32_t worker_bytes(const coset_cfs_plan *plan)
{
    return COSET_ALIGNMENT + aligned_size(plan->scratch_bytes);
}

static outcome *outcome_of(const search_round *r, unsigned worker)
{
    return (outcome *)(void *)(r->scratch + worker * worker_bytes(&r->plan));
}

uint32_t coset_cfs_search_bytes(const coset_backend *backend, const coset_cfs_code *code,
                                const coset_workers *workers)
{
    const coset_cfs_plan plan = backend->cfs->plan(code);
    return usable_workers(&plan, workers) * worker_bytes(&plan);
}

/* Gives the first of the attempts. */
static uint32_t claim(search_round *r, uint32_t count)
{
    if (CAN_SHARE) {
        return __atomic_fetch_add(&r->unclaimed, count, __ATOMIC_RELAXED);
    }
    r->unclaimed += count;
    return r->unclaimed - count;
}

/* Ranges are claimed in order and always finished, so none before a hit is left out. */
static void work(void *argument, unsigned worker)
{
    search_round *r = argument;
    const uint32_t range = r->plan.range;
    outcome *mine = outcome_of(r, worker);
    *mine = (outcome){r->end, COSET_OK};
    for (uint32_t first = claim(r, range); first < r->end; first = claim(r, range)) {
        const uint32_t count = r->end - first < range ? r->end - first : range;
        uint32_t found = first;
        mine->status =
            r->kernels->search(r->job, first, count, (uint8_t *)mine + COSET_ALIGNMENT, &found);
        if (mine->status != COSET_OK || found != first + count) {
            mine->found = found;
            claim(r, r->end - first);
        }
    }
}

int coset_cfs_search(const coset_context *context, const coset_workers *workers,
                     const coset_cfs_job *job, uint32_t end, void *scratch, uint32_t *number)
{
    search_round r = {
        .kernels = context->backend->cfs, .job = job, .scratch = scratch, .end = *number};
    r.plan = r.kernels->plan(&job->code);
    r.workers = usable_workers(&r.plan, workers);
    const uint32_t per_round = (r.workers > 1 ? (uint32_t)SHARE * r.workers : 1) * r.plan.range;
    int status = COSET_OK;
    while (status == COSET_OK && *number == r.end && *number < end) {
        if (coset_notify(&context->observer, "search") != COSET_OK) {
            return COSET_ERROR_CANCELLED;
        }
        r.unclaimed = *number;
        r.end = end - *number < per_round ? end : *number + per_round;
        if (r.workers > 1) {
            workers->run(workers->user, work, &r, r.workers);
        } else {
            work(&r, 0);
        }
        *number = r.end;
        for (unsigned i = 0; i < r.workers; i++) {
            const outcome *its = outcome_of(&r, i);
            status = its->status != COSET_OK ? its->status : status;
            *number = its->found < *number ? its->found : *number;
        }
    }
    return status;
}
