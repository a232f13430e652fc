/* An exact cycle counter that needs no interrupt, and so disturbs nothing that it measures.
 *
 * Three timers count every cycle, with coprime periods. By the Chinese remainder theorem, their
 * advances give the time between two readings, up to 18 hours at 16 MHz. */
#include "hardware.h"
#include "service_platform.h"

#define TIMER1_PERIOD 0xFFFFU /* timer 3 runs free, so its period is 2^16 */
#define TIMER0_PERIOD 251U
#define JOINT_PERIOD ((uint32_t)TIMER1_PERIOD << 16)
#define JOINT_INVERSE 146U /* modulo TIMER0_PERIOD */

_Static_assert((JOINT_PERIOD % TIMER0_PERIOD) * JOINT_INVERSE % TIMER0_PERIOD == 1, "an inverse");

typedef struct {
    uint16_t timer3;
    uint16_t timer1;
    uint8_t timer0;
} reading;

static reading last;
static uint64_t total;

/* In assembly, so that the three reads are always the same number of cycles apart. */
static inline __attribute__((always_inline)) reading read_timers(void)
{
    reading now;
    __asm__ volatile("lds %A0, %3\n lds %B0, %3 + 1\n lds %A1, %4\n lds %B1, %4 + 1\n lds %2, %5"
                     : "=r"(now.timer3), "=r"(now.timer1), "=r"(now.timer0)
                     : "n"(_SFR_MEM_ADDR(TCNT3)), "n"(_SFR_MEM_ADDR(TCNT1)),
                       "n"(_SFR_MEM_ADDR(TCNT0))
                     : "memory");
    return now;
}

void counter_start(void)
{
    TCCR3B = _BV(CS30);
    TCCR1B = _BV(WGM12) | _BV(CS10);
    OCR1A = TIMER1_PERIOD - 1;
    TCCR0A = _BV(WGM01);
    TCCR0B = _BV(CS00);
    OCR0A = TIMER0_PERIOD - 1;
    last = read_timers();
}

/* Both are below `period`. */
static uint16_t difference(uint16_t later, uint16_t earlier, uint16_t period)
{
    return (uint16_t)(later - earlier + (later < earlier ? period : 0));
}

static __attribute__((noinline)) void advance_to(reading now)
{
    /* 2^16 is 1 modulo timer 1's period, so timer 1 gains a count whenever timer 3 wraps. */
    const uint16_t low = now.timer3 - last.timer3;
    const uint16_t high = difference(difference(now.timer1, last.timer1, TIMER1_PERIOD),
                                     low == TIMER1_PERIOD ? 0 : low, TIMER1_PERIOD);
    total += (uint32_t)high << 16 | low;

    const uint16_t expected =
        (uint16_t)(high % TIMER0_PERIOD * (0x10000 % TIMER0_PERIOD)) + low % TIMER0_PERIOD;
    const uint16_t lag = difference(difference(now.timer0, last.timer0, TIMER0_PERIOD),
                                    expected % TIMER0_PERIOD, TIMER0_PERIOD);
    for (uint16_t wraps = lag * JOINT_INVERSE % TIMER0_PERIOD; wraps > 0; wraps--) {
        total += JOINT_PERIOD;
    }
}

/* The arithmetic takes a varying time, so the counter stands still for it. */
uint64_t platform_cycles(void)
{
    advance_to(read_timers());
    last = read_timers();
    return total;
}
