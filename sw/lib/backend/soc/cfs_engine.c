#include "backend/soc/cfs_engine.h"

#include "backend/soc/cfs_registers.h"
#include "backend/soc/drivers.h"

#ifdef COSET_CFS_BASE

#define ENGINE COSET_REGISTERS(COSET_CFS_BASE)

/* More than the first attempt takes in the narrowest engine. */
#define POLLS_FOR_PROGRESS 1024U

static unsigned engine_t(void)
{
    return (ENGINE[CFS_SHAPE] & CFS_SHAPE_T_MASK) >> CFS_SHAPE_T_LOW;
}

bool coset_cfs_engine_serves(uint32_t modulus, unsigned t)
{
    return ENGINE[CFS_ID] == CFS_IDENTITY && ENGINE[CFS_FIELD] == modulus && engine_t() == t;
}

static void write_elements(unsigned address, const uint32_t *elements, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        ENGINE[address + i] = elements[i];
    }
}

/* Gives the status once the engine is idle, or one with BUSY set if it makes no progress. */
static uint32_t wait(uint32_t attempt)
{
    for (;;) {
        uint32_t status;
        unsigned polls_left = POLLS_FOR_PROGRESS;
        do {
            status = ENGINE[CFS_STATUS];
        } while ((status & CFS_STATUS_BUSY_MASK) && --polls_left != 0);
        const uint32_t before = attempt;
        attempt = ENGINE[CFS_ATTEMPT];
        if (!(status & CFS_STATUS_BUSY_MASK) || attempt <= before) {
            return status;
        }
    }
}

int coset_cfs_engine_search(const coset_cfs_engine_job *job, uint32_t first, uint32_t count,
                            uint32_t *found)
{
    const unsigned t = engine_t();
    ENGINE[CFS_COMMAND] = CFS_OP_WIPE;
    write_elements(CFS_GOPPA, job->goppa, t);
    write_elements(CFS_SYNDROME, job->syndrome, 2 * t);
    write_elements(CFS_OFFSET, job->offsets, job->guesses);
    ENGINE[CFS_FIRST] = first;
    ENGINE[CFS_END] = first + count;
    ENGINE[CFS_COMMAND] = job->guesses == 1 ? CFS_OP_ONE_GUESS : CFS_OP_TWO_GUESSES;

    const uint32_t status = wait(first);
    *found = ENGINE[CFS_ATTEMPT];
    ENGINE[CFS_COMMAND] = CFS_OP_WIPE;

    const bool is_sound = status == CFS_STATUS_FOUND_MASK ? *found - first < count
                                                          : status == 0 && *found - first == count;
    return is_sound ? COSET_OK : COSET_ERROR_HARDWARE;
}

#endif
