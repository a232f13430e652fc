#include "code/dags_vector.h"

enum {
    STEP = 4 /* words that a loop takes at once, which suits pipelines and vector units alike */
};

void coset_dags_multiply(const coset_dags_engine *engine, coset_gf *in_place, const coset_gf *by,
                         size_t count)
{
    engine->kernels->multiply(&engine->code->flat, in_place, in_place, by, count);
}

/* Montgomery's trick: the product of the divisors before a run, over that of those up to it. */
void coset_dags_divide(const coset_dags_engine *engine, coset_gf *in_place, const coset_gf *by,
                       size_t parts, size_t length, coset_gf *scratch)
{
    coset_gf *const product = scratch;
    coset_gf *const inverse = scratch + length;
    copy_bytes(product, by, length * sizeof *by);
    for (size_t at = length; at < parts * length; at += length) {
        coset_dags_multiply(engine, in_place + at, product, length);
        coset_dags_multiply(engine, product, by + at, length);
    }
    copy_bytes(inverse, product, length * sizeof *by);
    coset_dags_multiply(engine, inverse, inverse, length);
    for (unsigned i = 2; i < engine->code->flat.m; i++) {
        coset_dags_multiply(engine, inverse, product, length);
        coset_dags_multiply(engine, inverse, inverse, length);
    }
    for (size_t at = (parts - 1) * length; at > 0; at -= length) {
        coset_dags_multiply(engine, in_place + at, inverse, length);
        coset_dags_multiply(engine, inverse, by + at, length);
    }
    coset_dags_multiply(engine, in_place, inverse, length);
}

COSET_NOINLINE void coset_dags_add(void *in_place, const void *addend, size_t bytes)
{
    coset_raw_word *out = in_place;
    const coset_raw_word *in = addend;
    const size_t words = bytes / sizeof *in;
    for (const coset_raw_word *const end = in + words; in != end; in += STEP) {
        uint32_t sum[STEP];
        COSET_UNROLL
        for (unsigned i = 0; i < STEP; i++) {
            sum[i] = out[i] ^ in[i];
        }
        COSET_UNROLL
        for (unsigned i = 0; i < STEP; i++) {
            *out++ = sum[i];
        }
    }
}

void coset_dags_fill(coset_gf *out, coset_gf value, size_t count)
{
    const uint32_t pair = (uint32_t)value << 16 | value;
    for (const coset_gf *const end = out + count; out != end; out += 2) {
        *(coset_raw_word *)(void *)out = pair;
    }
}

void coset_dags_stretch(coset_gf *out, const coset_gf *in, unsigned shift, size_t count)
{
    if (shift == 0) {
        copy_bytes(out, in, count * sizeof *out);
        return;
    }
    for (size_t i = 0; i < count >> shift; i++) {
        coset_dags_fill(out + (i << shift), in[i], (size_t)1 << shift);
    }
}

void coset_dags_span(coset_gf *out, const coset_gf *basis, unsigned levels, const coset_gf *cosets,
                     size_t blocks)
{
    for (size_t a = 0; a < blocks; a++, out += (size_t)1 << levels) {
        out[0] = cosets[a];
        for (unsigned level = 0; level < levels; level++) {
            const size_t known = (size_t)1 << level;
            for (size_t i = 0; i < known; i++) {
                out[known + i] = out[i] ^ basis[level];
            }
        }
    }
}

/* Eight symbols fill m bytes. The first three of those hold four, and the last three the others. */

static inline uint32_t load_le24(const uint8_t *bytes)
{
    return load_le16(bytes) | (uint32_t)bytes[2] << 16;
}

COSET_NOINLINE void coset_dags_unpack(uint8_t *symbols, size_t stride, const uint8_t *packed,
                                      size_t count, unsigned m)
{
    const uint32_t mask = (1U << m) - 1;
    for (size_t done = 0; done < count; done += 8, packed += m) {
        uint32_t halves[] = {load_le24(packed), load_le24(packed + m - 3) >> (24 - 4 * m)};
        COSET_UNROLL
        for (unsigned i = 0; i < 8; i++) {
            symbols[(done + i) * stride] = (uint8_t)(halves[i / 4] & mask);
            halves[i / 4] >>= m;
        }
    }
}

COSET_NOINLINE void coset_dags_pack(uint8_t *packed, const uint8_t *symbols, size_t stride,
                                    size_t count, unsigned m)
{
    const uint32_t mask = (1U << m) - 1;
    for (size_t done = 0; done < count; done += 8, packed += m) {
        uint32_t halves[2] = {0};
        COSET_UNROLL
        for (unsigned i = 8; i-- > 0;) {
            halves[i / 4] = halves[i / 4] << m | (symbols[(done + i) * stride] & mask);
        }
        store_le32(packed, halves[0] | halves[1] << 4 * m);
        store_le16(packed + m - 2, (uint16_t)(halves[1] >> (4 * m - 16)));
    }
}

/* Blocks multiply as polynomials in x_0, x_1 ... with x_i^2 = 1. In the variables x_i + 1, whose
 * squares are 0, only 3^levels of a product's 4^levels terms are left. */
void coset_dyadic_transform(coset_dyadic_entry *column, size_t s)
{
    for (size_t half = 1; half < s; half *= 2) {
        for (size_t at = 0; at < s; at += 2 * half) {
            coset_dags_add(column + at, column + at + half, half * sizeof *column);
        }
    }
}

void coset_dyadic_unpack(const coset_dags_code *code, coset_dyadic_entry *column,
                         const uint8_t *packed, size_t rows)
{
    const size_t s = dags_s(code);
    zero_bytes(column, s * sizeof *column);
    for (size_t row = 0; row < rows; row++, packed += dags_packed_bytes(code, s)) {
        coset_dags_unpack((uint8_t *)column + row, sizeof *column, packed, s, code->base.m);
    }
    coset_dyadic_transform(column, s);
}

void coset_dyadic_pack(const coset_dags_code *code, uint8_t *packed, coset_dyadic_entry *column)
{
    const size_t s = dags_s(code);
    coset_dyadic_transform(column, s);
    for (size_t row = 0; row < dags_rows(code); row++, packed += dags_packed_bytes(code, s)) {
        coset_dags_pack(packed, (uint8_t *)column + row, sizeof *column, s, code->base.m);
    }
}
