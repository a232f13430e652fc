#include "backend/portable/parity_check.h"

/* Returns the lanes that hold a column of the code. */
static uint32_t slice_support(coset_slice *alpha, const coset_goppa_code *code, const uint16_t *pi,
                              size_t word)
{
    const size_t padding = parity_check_padding(code);
    uint32_t present = 0;
    *alpha = coset_slice_zero;
    for (unsigned lane = 0; lane < COSET_LANES; lane++) {
        const size_t column = word * COSET_LANES + lane;
        if (column < padding || column >= padding + code->n) {
            continue;
        }
        present |= (uint32_t)1 << lane;
        for (unsigned b = 0; b < code->m; b++) {
            alpha->plane[code->m - 1 - b] |= ((uint32_t)pi[column - padding] >> b & 1) << lane;
        }
    }
    return present;
}

void coset_strip_columns_init(coset_strip_columns *columns, const coset_goppa_code *code,
                              const uint8_t *goppa, const uint16_t *pi, size_t first_word)
{
    const coset_field field = goppa_field(code);
    for (size_t w = 0; w < COSET_STRIP_WORDS; w++) {
        const uint32_t present = slice_support(&columns->alpha[w], code, pi, first_word + w);
        coset_slice value;
        coset_slice_add_scalar(&value, &coset_slice_zero, 1, present);
        for (size_t i = code->t; i-- > 0;) {
            const coset_gf coefficient = coset_gf_truncate(&field, load_le16(goppa + 2 * i));
            coset_slice_mul(&value, &value, &columns->alpha[w], &field);
            coset_slice_add_scalar(&value, &value, coefficient, present);
        }
        coset_slice_invert(&columns->weight[w], &value, 1, &field);
    }
}

void coset_strip_begin(coset_strip_reader *reader, const coset_goppa_code *code,
                       const coset_strip_columns *columns)
{
    reader->columns = columns;
    reader->field = goppa_field(code);
    reader->padding_left = parity_check_padding(code);
    reader->plane = 0;
    copy_bytes(reader->entries, columns->weight, sizeof reader->entries);
}

void coset_strip_read(coset_strip_reader *reader, coset_strip_row *rows, size_t count)
{
    for (size_t r = 0; r < count; r++) {
        if (reader->padding_left > 0) {
            reader->padding_left--;
            rows[r] = (coset_strip_row){{0}};
            continue;
        }
        if (reader->plane == reader->field.m) {
            for (size_t w = 0; w < COSET_STRIP_WORDS; w++) {
                coset_slice_mul(&reader->entries[w], &reader->entries[w],
                                &reader->columns->alpha[w], &reader->field);
            }
            reader->plane = 0;
        }
        for (size_t w = 0; w < COSET_STRIP_WORDS; w++) {
            rows[r].word[w] = reader->entries[w].plane[reader->plane];
        }
        reader->plane++;
    }
}
