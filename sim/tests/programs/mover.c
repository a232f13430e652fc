/* Runs the calls of mover.h, between the Keccak core and memory. Each request is six words: a call,
 * an address, a run, a stride, rows, and the words to hash afterwards. The answer is the call's
 * cycles, the digest of what the core then holds, and the digest of that memory. */
#include <stdio.h>

#include "backend/soc/mover.h"

#include "backend/soc/drivers.h"
#include "backend/soc/keccak_registers.h"
#include "common/shake.h"
#include "hardware.h"
#include "service_platform.h"

#define KECCAK COSET_REGISTERS(COSET_KECCAK_BASE)
/* These two never make a master wait, unlike ABSORB and SQUEEZE. */
#define READY_PORT (&KECCAK[KECCAK_ID])
#define ABSORB (&KECCAK[KECCAK_ABSORB])
#define SQUEEZE (&KECCAK[KECCAK_SQUEEZE])

enum {
    SEND,
    RECEIVE,
    RECEIVE_ROWS,
    PASS,
    WIPE,
    SHAKE,
    SHAKE_IN_PIECES,
    UNHINDERED = 8,
    DIGEST_WORDS = 4,
    SHAKE_SUFFIX = 0x1F
};

typedef struct {
    uint32_t call;
    uint32_t address;
    uint32_t run;
    uint32_t stride;
    uint32_t rows;
    uint32_t span;
} request;

static uint32_t get_word(void)
{
    uint32_t word = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        word |= (uint32_t)getchar() << shift;
    }
    return word;
}

static void put_word(uint32_t word)
{
    for (unsigned shift = 0; shift < 32; shift += 8) {
        (void)putchar((uint8_t)(word >> shift));
    }
}

static void start_sponge(void)
{
    KECCAK[KECCAK_START] = COSET_SHAKE256_RATE / 4;
}

static void put_squeezed(void)
{
    for (size_t i = 0; i < DIGEST_WORDS; i++) {
        put_word(*SQUEEZE);
    }
}

/* A first piece and then two equal ones, whose digest takes their place. */
static void shake_in_pieces(uint8_t *memory, size_t first, size_t later)
{
    const size_t lengths[] = {first, later, later};
    const uint8_t *piece = memory;
    coset_shake shake;
    coset_shake_init(&shake, &coset_soc_keccak);
    for (size_t i = 0; i < 3; piece += lengths[i++]) {
        shake.offset = coset_soc_keccak.absorb_long(shake.lanes, shake.offset, piece, lengths[i]);
    }
    coset_shake_squeeze(&shake, memory, 4 * DIGEST_WORDS);
}

static uint32_t timed(const request *job, volatile uint32_t *span)
{
    void *const memory = (void *)job->address;
    volatile uint32_t *const in = job->call & UNHINDERED ? READY_PORT : ABSORB;
    volatile uint32_t *const out = job->call & UNHINDERED ? READY_PORT : SQUEEZE;
    platform_settle();
    /* Fresh stores that the mover must see, and cached lines that it must not leave stale. */
    for (uint32_t i = 0; i < job->span && job->address >= SRAM_BASE; i++) {
        span[i] = span[i] * 0 + i * 0x9E3779B1U;
    }
    const uint32_t began = cycle_counter();
    switch (job->call % UNHINDERED) {
    case SEND:
        coset_soc_send(in, memory, job->run);
        break;
    case RECEIVE:
        coset_soc_receive(memory, out, job->run);
        break;
    case RECEIVE_ROWS:
        coset_soc_receive_rows(memory, job->stride, out, job->run, job->rows);
        break;
    case PASS:
        coset_soc_pass(in, READY_PORT, job->run);
        break;
    case WIPE:
        coset_backend_at(0)->wipe(memory, job->run);
        break;
    case SHAKE_IN_PIECES:
        shake_in_pieces(memory, job->stride, job->run);
        break;
    default:
        coset_soc_keccak.shake256(memory, job->run, &(coset_span){memory, job->stride}, 1);
    }
    return cycle_counter() - began;
}

int main(void)
{
    for (;;) {
        request job;
        for (size_t i = 0; i < sizeof job / 4; i++) {
            ((uint32_t *)&job)[i] = get_word();
        }
        /* The span begins a word before the address, to show a stray write there. */
        volatile uint32_t *const span = (uint32_t *)(job.address / 4 * 4 - 4);
        const bool absorbs = job.call == SEND || job.call == PASS;
        start_sponge();
        if (!absorbs) {
            KECCAK[KECCAK_FINISH] = SHAKE_SUFFIX;
        }
        put_word(timed(&job, span));
        if (absorbs) {
            KECCAK[KECCAK_FINISH] = SHAKE_SUFFIX;
        }
        put_squeezed();
        start_sponge();
        for (uint32_t i = 0; i < job.span; i++) {
            *ABSORB = span[i];
        }
        KECCAK[KECCAK_FINISH] = SHAKE_SUFFIX;
        put_squeezed();
    }
}
