/* Drives the encoder. It stalls the bus while it works, so nothing here polls.
 *
 * Each kernel leaves it wiped, whatever happened. What it cannot take runs in portable C. */
#include "backend/soc/drivers.h"
#include "backend/soc/encode_registers.h"
#include "backend/soc/mover.h"
#include "code/goppa_sizes.h"
#include "common/ct.h"

#ifdef COSET_ENCODE_BASE

#define ENCODER COSET_REGISTERS(COSET_ENCODE_BASE)
#define ARGUMENT(name, value) ((uint32_t)(value) << ENCODE_COMMAND_##name##_LOW)
#define MOST(name) (ENCODE_COMMAND_##name##_MASK >> ENCODE_COMMAND_##name##_LOW)

/* For a streamed key, and then for the syndrome. A longer one would take longer to wipe, and a
 * shorter one would refill the caches more often, after each call of the source. */
#define BUFFER_BYTES 4096

static bool takes(size_t n)
{
    return ENCODER[ENCODE_ID] == ENCODE_IDENTITY && n <= ENCODER[ENCODE_MAX_N];
}

static bool encodes(const coset_goppa_code *code)
{
    return code->n % 8 == 0 && takes(code->n);
}

/* Returns when the wipe is complete, since the read waits for that. */
static void wipe(void)
{
    ENCODER[ENCODE_COMMAND] = ENCODE_OP_WIPE;
    (void)ENCODER[ENCODE_STATUS];
}

/* Other code may have left a vector or a refusal. */
static void begin(uint32_t command)
{
    if (ENCODER[ENCODE_STATUS] != ENCODE_STATUS_EMPTY_MASK) {
        wipe();
    }
    ENCODER[ENCODE_COMMAND] = command;
}

static void read_vector(uint32_t *vector, size_t words)
{
    ENCODER[ENCODE_COMMAND] = ENCODE_OP_READ_VECTOR;
    coset_soc_receive(vector, &ENCODER[ENCODE_OUTPUT], words);
}

/* ---- Sampling ---- */

/* Gives the status. */
static uint32_t sample(size_t n, size_t t, unsigned bits, const uint16_t *candidates, size_t count)
{
    volatile uint16_t *const one_candidate = (volatile uint16_t *)&ENCODER[ENCODE_INPUT];
    begin(ENCODE_OP_SAMPLE | ARGUMENT(LENGTH, n) | ARGUMENT(T, t) | ARGUMENT(BITS, bits));
    if (!is_word_aligned(candidates)) {
        *one_candidate = *candidates++;
        count--;
    }
    coset_soc_send(&ENCODER[ENCODE_INPUT], candidates, count / 2);
    if (count % 2 != 0) {
        *one_candidate = candidates[count - 1];
    }
    return ENCODER[ENCODE_STATUS];
}

static uint32_t scatter(uint32_t *error, size_t words, const uint16_t *positions, size_t count)
{
    if (count == 0 || count > MOST(T) || !takes(32 * words)) {
        return coset_portable_encode.scatter(error, words, positions, count);
    }
    const uint32_t status = sample(32 * words, count, MOST(BITS), positions, count);
    read_vector(error, words);
    wipe();
    return ct_bit_mask(status, ENCODE_STATUS_HAS_VECTOR_LOW);
}

static int fixed_weight(const coset_goppa_code *code, uint32_t *error, uint16_t *candidates)
{
    if (!takes(code->n)) {
        return coset_portable_encode.fixed_weight(code, error, candidates);
    }
    const uint32_t status =
        sample(code->n, code->t, code->support_bits, candidates, goppa_candidates(code));
    /* Declassified: a draw that falls short or repeats a position is dropped whole. */
    const bool is_drawn = ct_declassify_mask(ct_bit_mask(status, ENCODE_STATUS_HAS_VECTOR_LOW));
    if (is_drawn) {
        read_vector(error, words_for_bits(code->n));
    }
    wipe();
    return status & ENCODE_STATUS_REFUSED_MASK ? COSET_ERROR_HARDWARE : is_drawn;
}

/* ---- Encoding ---- */

static uint32_t parity_scratch_bytes(const coset_goppa_code *code)
{
    return encodes(code) ? BUFFER_BYTES : coset_portable_encode.parity_scratch_bytes(code);
}

/* A key in memory goes in one transfer. */
static int send_key(coset_input *public_key, size_t bytes, uint8_t *buffer)
{
    uint32_t status = 0;
    while (bytes > 0) {
        const size_t length = public_key->source == NULL ? bytes : min_size(bytes, BUFFER_BYTES);
        const uint8_t *data = coset_input_take(public_key, buffer, length);
        if (data == NULL) {
            return COSET_ERROR_STREAM;
        }
        coset_soc_send_bytes(&ENCODER[ENCODE_INPUT], data, length);
        bytes -= length;
        status = ENCODER[ENCODE_STATUS];
        if (status & ENCODE_STATUS_BAD_PADDING_MASK) {
            return COSET_ERROR_ENCODING;
        }
    }
    const uint32_t done = ENCODE_STATUS_HAS_VECTOR_MASK | ENCODE_STATUS_HAS_SYNDROME_MASK;
    return status == done ? COSET_OK : COSET_ERROR_HARDWARE;
}

static void read_syndrome(uint8_t *sums, size_t rows, uint8_t *buffer)
{
    ENCODER[ENCODE_COMMAND] = ENCODE_OP_READ_SYNDROME;
    coset_soc_receive(buffer, &ENCODER[ENCODE_OUTPUT], words_for_bits(rows));
    if (rows % 8 != 0) {
        /* The rest of the last byte is the caller's. */
        buffer[rows / 8] |= (uint8_t)(sums[rows / 8] & 0xFFU << rows % 8);
    }
    copy_bytes(sums, buffer, bytes_for_bits(rows));
}

static int add_parity(const coset_goppa_code *code, coset_input *public_key, const uint32_t *vector,
                      uint8_t *sums, void *scratch)
{
    if (!encodes(code)) {
        return coset_portable_encode.add_parity(code, public_key, vector, sums, scratch);
    }
    const size_t rows = goppa_rows(code);
    begin(ENCODE_OP_LOAD | ARGUMENT(LENGTH, code->n));
    coset_soc_send(&ENCODER[ENCODE_INPUT], vector, words_for_bits(code->n));
    ENCODER[ENCODE_COMMAND] = ENCODE_OP_ENCODE | ARGUMENT(LENGTH, rows);
    const int status = send_key(public_key, rows * bytes_for_bits(goppa_dimension(code)), scratch);
    if (status == COSET_OK) {
        read_syndrome(sums, rows, scratch);
    }
    wipe();
    return status;
}

const coset_encode_kernels coset_soc_encode = {
    .scatter = scatter,
    .fixed_weight = fixed_weight,
    .parity_scratch_bytes = parity_scratch_bytes,
    .add_parity = add_parity,
};

#endif
