/* Drives the Goppa unit.
 *
 * The unit holds one key. A loaded key keeps its g and its control bits, and is expanded again
 * if another has taken its place. */
#include "backend/soc/drivers.h"
#include "backend/soc/goppa_registers.h"
#include "code/goppa_sizes.h"
#include "common/ct.h"
#include "common/observer.h"

#ifdef COSET_GOPPA_BASE

#define UNIT COSET_REGISTERS(COSET_GOPPA_BASE)
#define FIELD(word, name) (((word) & GOPPA_##name##_MASK) >> GOPPA_##name##_LOW)
#define ARGUMENT(name, value) ((uint32_t)(value) << GOPPA_COMMAND_##name##_LOW)

/* More than the slowest job of the narrowest unit. */
#define POLL_LIMIT (UINT32_C(1) << 20)

typedef struct {
    uint32_t serial;
    uint32_t words[]; /* the control bits, then g */
} unit_key;

static uint32_t last_serial;
static uint32_t resident_serial;

/* Gives the status once the unit is idle, or one with BUSY set if it never is. */
static COSET_NOINLINE uint32_t wait(void)
{
    uint32_t status;
    uint32_t polls_left = POLL_LIMIT;
    do {
        status = UNIT[GOPPA_STATUS];
    } while ((status & GOPPA_STATUS_BUSY_MASK) && --polls_left != 0);
    return status;
}

static bool went_well(uint32_t status, uint32_t wanted)
{
    return (status & (GOPPA_STATUS_BUSY_MASK | GOPPA_STATUS_REFUSED_MASK | wanted)) == wanted;
}

/* Waits, and clears a result or a refusal that other code may have left. */
static uint32_t take_unit(void)
{
    const uint32_t status = wait();
    if (status & (GOPPA_STATUS_HAS_RESULT_MASK | GOPPA_STATUS_REFUSED_MASK)) {
        UNIT[GOPPA_COMMAND] = GOPPA_OP_CLEAR;
        return wait();
    }
    return status;
}

static int wipe_unit(void)
{
    resident_serial = 0;
    UNIT[GOPPA_COMMAND] = GOPPA_OP_WIPE;
    return went_well(wait(), 0) ? COSET_OK : COSET_ERROR_HARDWARE;
}

static int give_up(void)
{
    (void)wipe_unit();
    return COSET_ERROR_HARDWARE;
}

static void write_bits(const uint8_t *bits, size_t bytes)
{
    volatile uint32_t *out = &UNIT[GOPPA_BITS];
    size_t done = 0;
    if (is_word_aligned(bits)) {
        for (; done + 4 <= bytes; done += 4) {
            *out++ = *(const coset_raw_word *)(bits + done);
        }
    }
    while (done < bytes) {
        uint32_t word = 0;
        for (unsigned shift = 0; shift < 32 && done < bytes; shift += 8) {
            word |= (uint32_t)bits[done++] << shift;
        }
        *out++ = word;
    }
}

static bool is_alternate(const coset_goppa_code *code)
{
    return FIELD(UNIT[GOPPA_FIELDS], FIELDS_ALT_MODULUS) == code->modulus;
}

static int serves(const coset_goppa_code *code)
{
    return UNIT[GOPPA_ID] == GOPPA_IDENTITY && code->t <= FIELD(UNIT[GOPPA_SHAPE], SHAPE_MAX_T) &&
           (is_alternate(code) || FIELD(UNIT[GOPPA_FIELDS], FIELDS_MODULUS) == code->modulus);
}

static size_t control_bytes(const coset_goppa_code *code)
{
    return COSET_CONTROL_BYTES(code->support_bits);
}

static COSET_NOINLINE int expand(const coset_goppa_code *code, const unit_key *key)
{
    const uint8_t *next = (const uint8_t *)key->words;
    const size_t pairs = goppa_points(code) / 2;
    const size_t last_layer = 2 * (size_t)code->support_bits - 2;

    resident_serial = 0;
    take_unit();
    UNIT[GOPPA_COMMAND] =
        GOPPA_OP_KEY_BEGIN | ARGUMENT(ALT, is_alternate(code)) | ARGUMENT(LENGTH, code->n);
    for (size_t layer = 0; layer <= last_layer; layer++, next += pairs / 8) {
        if (!went_well(wait(), 0)) {
            return give_up();
        }
        write_bits(next, pairs / 8);
        UNIT[GOPPA_COMMAND] = GOPPA_OP_KEY_LAYER | ARGUMENT(LENGTH, pairs) |
                              ARGUMENT(STRIDE, min_size(layer, last_layer - layer));
    }
    wait();
    for (size_t i = 0; i < code->t; i++) {
        UNIT[GOPPA_POLYNOMIAL + i] = load_le16(next + 2 * i);
    }
    UNIT[GOPPA_POLYNOMIAL + code->t] = 1;
    UNIT[GOPPA_COMMAND] = GOPPA_OP_KEY_FINISH | ARGUMENT(T, code->t);
    if (!went_well(wait(), GOPPA_STATUS_HAS_KEY_MASK)) {
        return give_up();
    }
    resident_serial = key->serial;
    return COSET_OK;
}

static uint32_t key_bytes(const coset_goppa_code *code)
{
    return (uint32_t)(sizeof(unit_key) + control_bytes(code) + 2 * (size_t)code->t);
}

static uint32_t no_memory(const coset_goppa_code *code)
{
    (void)code;
    return 0;
}

static int load(const coset_goppa_code *code, void *memory, const uint8_t *goppa,
                const uint8_t *control, void *scratch, const coset_observer *observer)
{
    (void)scratch;
    if (!serves(code)) {
        return COSET_ERROR_HARDWARE;
    }
    coset_notify(observer, "Goppa unit");
    unit_key *key = memory;
    key->serial = ++last_serial;
    copy_bytes(key->words, control, control_bytes(code));
    copy_bytes((uint8_t *)key->words + control_bytes(code), goppa, 2 * (size_t)code->t);
    return expand(code, key);
}

/* The unit gives zeros when it has not decoded the word. */
static void read_error(uint32_t *error, const uint32_t *fallback, uint32_t rejected, size_t words)
{
    const volatile uint32_t *in = &UNIT[GOPPA_BITS];
    const uint32_t *const end = error + words;
    for (const uint32_t *const whole = end - words % 4; error != whole;) {
        uint32_t four[4];
        COSET_UNROLL
        for (size_t i = 0; i < 4; i++) {
            four[i] = *in++;
        }
        COSET_UNROLL
        for (size_t i = 0; i < 4; i++) {
            *error++ = four[i] | (*fallback++ & rejected);
        }
    }
    while (error != end) {
        *error++ = *in++ | (*fallback++ & rejected);
    }
}

static int decode(const coset_goppa_code *code, const void *memory, const uint8_t *word,
                  uint16_t word_bits, const uint32_t *fallback, uint32_t *error, uint32_t *decoded,
                  void *scratch, const coset_observer *observer)
{
    (void)scratch;
    const unit_key *key = memory;
    const size_t words = words_for_bits(code->n);
    coset_notify(observer, "Goppa unit");
    const bool has_key = take_unit() & GOPPA_STATUS_HAS_KEY_MASK;
    if ((!has_key || key->serial != resident_serial) && expand(code, key) != COSET_OK) {
        return COSET_ERROR_HARDWARE;
    }
    write_bits(word, bytes_for_bits(word_bits));
    UNIT[GOPPA_COMMAND] = GOPPA_OP_DECODE | ARGUMENT(LENGTH, word_bits);

    /* Cache misses are free while the unit works. */
    for (size_t i = 0; i < words; i += 8) {
        (void)((const volatile uint32_t *)fallback)[i];
        (void)((const volatile uint32_t *)error)[i];
    }

    const uint32_t status = wait();
    if (!went_well(status, GOPPA_STATUS_HAS_RESULT_MASK)) {
        return give_up();
    }
    *decoded = ct_bit_mask(status, GOPPA_STATUS_OK_LOW);
    read_error(error, fallback, ~*decoded, words);
    UNIT[GOPPA_COMMAND] = GOPPA_OP_CLEAR;
    return COSET_OK;
}

/* A later key in a smaller field leaves half of this one's tables, so the unit is always wiped. */
static void forget(const coset_goppa_code *code, const void *key)
{
    (void)code;
    (void)key;
    (void)wipe_unit();
}

static void no_plan(const coset_goppa_code *code, void *plan)
{
    (void)code;
    (void)plan;
}

static int find_roots(const coset_goppa_code *code, const void *plan, const uint16_t *polynomial,
                      uint32_t *roots, void *scratch)
{
    (void)plan;
    (void)scratch;
    if (!serves(code)) {
        return COSET_ERROR_HARDWARE;
    }
    const size_t t = code->t;
    const uint32_t *const end = roots + goppa_root_words(code);
    take_unit();
    for (size_t i = 0; i <= t; i++) {
        UNIT[GOPPA_POLYNOMIAL + i] = polynomial[i];
    }
    UNIT[GOPPA_COMMAND] = GOPPA_OP_ROOTS | ARGUMENT(ALT, is_alternate(code)) | ARGUMENT(T, t);
    if (!went_well(wait(), GOPPA_STATUS_HAS_RESULT_MASK)) {
        return give_up();
    }
    for (const volatile uint32_t *in = &UNIT[GOPPA_BITS]; roots != end;) {
        COSET_UNROLL
        for (unsigned i = 0; i < 4; i++) {
            *roots++ = *in++;
        }
    }
    UNIT[GOPPA_COMMAND] = GOPPA_OP_CLEAR;
    return COSET_OK;
}

static const coset_roots_kernels roots_kernels = {
    .plan_bytes = no_memory,
    .scratch_bytes = no_memory,
    .make_plan = no_plan,
    .find = find_roots,
};

const coset_goppa_kernels coset_soc_goppa = {
    .key_bytes = key_bytes,
    .load_scratch_bytes = no_memory,
    .decode_scratch_bytes = no_memory,
    .load = load,
    .decode = decode,
    .forget = forget,
    .serves = serves,
    .roots = COSET_IF(GOPPA, &roots_kernels),
};

#endif
