#include "code/goppa_encode.h"

#include "common/ct.h"

/* A draw succeeds with probability about 0.29 or more, so all fail with less than 2^-240. */
enum {
    MAX_DRAWS = 512,
    ROWS_PER_READ = 8
};

static size_t words_per_draw(const coset_goppa_code *code)
{
    return code->n == goppa_points(code) ? code->t : 2 * (size_t)code->t;
}

static uint32_t operand_bytes(const coset_backend *backend, const coset_goppa_code *code)
{
    return aligned_size(backend->encode->operand_bytes(goppa_dimension(code)));
}

uint32_t coset_goppa_encode_bytes(const coset_backend *backend, const coset_goppa_code *code)
{
    const uint32_t read_bytes = ROWS_PER_READ * (uint32_t)bytes_for_bits(goppa_dimension(code));
    return max_u32((uint32_t)(words_per_draw(code) * sizeof(uint16_t)),
                   operand_bytes(backend, code) + read_bytes);
}

/* Moves the first t words that name a position to the front, if there are so many. */
static bool keep_positions(const coset_goppa_code *code, uint16_t *words)
{
    size_t kept = 0;
    for (size_t i = 0; i < words_per_draw(code) && kept < code->t; i++) {
        const uint16_t position = (uint16_t)(words[i] & (goppa_points(code) - 1));
        /* Declassified: a word out of range is dropped, and says nothing of those kept. */
        if (ct_declassify_mask(ct_less_mask(position, code->n))) {
            words[kept++] = position;
        }
    }
    return kept == code->t;
}

int coset_goppa_sample_error(const coset_context *context, const coset_goppa_code *code,
                             uint32_t *error, void *scratch)
{
    uint16_t *words = scratch;
    for (unsigned draw = 0; draw < MAX_DRAWS; draw++) {
        const size_t bytes = words_per_draw(code) * sizeof *words;
        if (context->random.read(context->random.user, scratch, bytes) != 0) {
            return COSET_ERROR_RANDOM;
        }
        if (!keep_positions(code, words)) {
            continue;
        }
        const uint32_t distinct =
            context->backend->encode->scatter(error, words_for_bits(code->n), words, code->t);
        /* Declassified: a draw that repeats a position is dropped whole. */
        if (ct_declassify_mask(distinct)) {
            return COSET_OK;
        }
    }
    return COSET_ERROR_RANDOM;
}

int coset_goppa_add_parity(const coset_context *context, const coset_goppa_code *code,
                           coset_input *public_key, const uint32_t *vector, uint8_t *sums,
                           void *scratch)
{
    const coset_encode_kernels *kernels = context->backend->encode;
    const size_t rows = goppa_rows(code);
    const size_t columns = goppa_dimension(code);
    const size_t row_bytes = bytes_for_bits(columns);
    uint8_t *buffer = (uint8_t *)scratch + operand_bytes(context->backend, code);

    kernels->prepare(scratch, vector, rows, columns);
    for (size_t row = 0; row < rows; row += ROWS_PER_READ) {
        const size_t count = min_size(ROWS_PER_READ, rows - row);
        const uint8_t *data = coset_input_take(public_key, buffer, count * row_bytes);
        if (data == NULL) {
            return COSET_ERROR_STREAM;
        }
        kernels->multiply(sums + row / 8, data, count, scratch, columns);
        for (size_t i = 0; columns % 8 != 0 && i < count; i++) {
            if (has_padding_set(data + i * row_bytes, columns)) {
                return COSET_ERROR_ENCODING;
            }
        }
    }
    return COSET_OK;
}

int coset_goppa_encode(const coset_context *context, const coset_goppa_code *code,
                       coset_input *public_key, const uint32_t *error, uint8_t *syndrome,
                       void *scratch)
{
    const size_t rows = goppa_rows(code);
    copy_bytes(syndrome, error, bytes_for_bits(rows));
    clear_padding(syndrome, rows);
    return coset_goppa_add_parity(context, code, public_key, error, syndrome, scratch);
}
