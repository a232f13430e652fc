#include "code/cfs_search.h"

#include "common/bytes.h"
#include "common/observer.h"

/* In a round, worker i takes the ranges i, i + workers, and so on, for at most this many steps.
 * That outweighs starting the threads, and a step's number fits a byte, which any CPU can share. */
enum {
    SHARED_STEPS = 255
};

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
    uint32_t first;
    uint32_t end;
    /* A step in which someone hit. If two race to set it, either value is safe. */
    uint8_t last_step;
} search_round;

static unsigned usable_workers(const coset_cfs_plan *plan, const coset_workers *workers)
{
    return plan->is_reentrant ? workers->count : 1;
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

static void work(void *argument, unsigned worker)
{
    search_round *r = argument;
    outcome *mine = outcome_of(r, worker);
    *mine = (outcome){r->end, COSET_OK};
    for (uint8_t step = 0; step <= __atomic_load_n(&r->last_step, __ATOMIC_RELAXED); step++) {
        const uint32_t first = r->first + ((uint32_t)step * r->workers + worker) * r->plan.range;
        if (first >= r->end) {
            return;
        }
        const uint32_t count = r->end - first < r->plan.range ? r->end - first : r->plan.range;
        uint32_t found = first;
        mine->status =
            r->kernels->search(r->job, first, count, (uint8_t *)mine + COSET_ALIGNMENT, &found);
        if (mine->status != COSET_OK || found != first + count) {
            mine->found = found;
            if (step < __atomic_load_n(&r->last_step, __ATOMIC_RELAXED)) {
                __atomic_store_n(&r->last_step, step, __ATOMIC_RELAXED);
            }
            return;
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
    const uint32_t steps = r.workers > 1 ? SHARED_STEPS : 1;
    const uint32_t per_round = steps * r.workers * r.plan.range;
    int status = COSET_OK;
    while (status == COSET_OK && *number == r.end && *number < end) {
        if (coset_notify(&context->observer, "search") != COSET_OK) {
            return COSET_ERROR_CANCELLED;
        }
        r.first = *number;
        r.end = end - r.first < per_round ? end : r.first + per_round;
        r.last_step = (uint8_t)(steps - 1);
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
