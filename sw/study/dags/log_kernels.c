#include "baselines.h"
#include "common/bytes.h"
#include "log_tables.h"

const study_dags_logs *study_dags_logs_of(const coset_field *field)
{
    static study_dags_logs all[4];
    study_dags_logs *logs = &all[field->m <= 6 ? field->m - 5 : field->m / 2 - 3];
    if (logs->order == 0) {
        study_log_tables_fill(&(study_log_tables){*field, logs->log, logs->antilog});
        logs->order = coset_gf_truncate(field, UINT16_MAX);
        logs->log[0] = (uint16_t)(2 * logs->order);
        copy_bytes(logs->antilog + logs->order, logs->antilog, logs->order * sizeof(coset_gf));
    }
    return logs;
}

static void multiply(const coset_field *flat, coset_gf *out, const coset_gf *a, const coset_gf *b,
                     size_t count)
{
    const study_dags_logs *logs = study_dags_logs_of(flat);
    for (size_t i = 0; i < count; i++) {
        out[i] = logs->antilog[logs->log[a[i]] + logs->log[b[i]]];
    }
}

static uint32_t solver_bytes(size_t w)
{
    return (uint32_t)((2 * w + 3 * (w + 1)) * sizeof(coset_gf));
}

/* Coefficient `index` of the product of two polynomials, which are given by their logarithms. */
static coset_gf product_term(const study_dags_logs *logs, const uint16_t *a, size_t terms,
                             const uint16_t *b, size_t index)
{
    unsigned sum = 0;
    for (size_t j = 0; j < terms; j++) {
        sum ^= logs->antilog[a[j] + b[index - j]];
    }
    return (coset_gf)sum;
}

/* Berlekamp-Massey as Massey gives it, which only touches the terms that there are. */
static uint32_t solve(const coset_field *flat, coset_gf *locator, coset_gf *evaluator,
                      const coset_gf *syndromes, size_t w, void *scratch)
{
    const study_dags_logs *logs = study_dags_logs_of(flat);
    uint16_t *const sequence = scratch; /* these four hold logarithms */
    uint16_t *const current = sequence + 2 * w;
    uint16_t *previous = current + w + 1;
    uint16_t *spare = previous + w + 1;
    for (size_t i = 0; i < 2 * w; i++) {
        sequence[i] = logs->log[syndromes[i]];
    }
    for (size_t j = 1; j <= w; j++) {
        current[j] = logs->log[0];
        locator[w - j] = 0;
    }
    current[0] = previous[0] = 0;
    locator[w] = 1;

    size_t length = 0;
    size_t previous_terms = 1;
    size_t gap = 1;
    unsigned previous_discrepancy = 0;
    for (size_t step = 0; step < 2 * w; step++, gap++) {
        const coset_gf discrepancy = product_term(logs, current, length + 1, sequence, step);
        if (discrepancy == 0) {
            continue;
        }
        const bool grows = 2 * length <= step;
        if (grows) {
            if (step + 1 - length > w) {
                return (uint32_t)(step + 1 - length);
            }
            copy_bytes(spare, current, (length + 1) * sizeof *spare);
        }
        const coset_gf *scaled =
            logs->antilog +
            (logs->log[discrepancy] + logs->order - previous_discrepancy) % logs->order;
        for (size_t j = 0; j < previous_terms; j++) {
            current[gap + j] = logs->log[locator[w - gap - j] ^= scaled[previous[j]]];
        }
        if (grows) {
            uint16_t *const spent = previous;
            previous = spare;
            spare = spent;
            previous_terms = length + 1;
            previous_discrepancy = logs->log[discrepancy];
            length = step + 1 - length;
            gap = 0;
        }
    }
    for (size_t j = 0; j < w; j++) {
        evaluator[w - 1 - j] = j < length ? product_term(logs, current, j + 1, sequence, j) : 0;
    }
    return (uint32_t)length;
}

static void dyadic_mul_add(const coset_field *base, coset_dyadic_entry *out,
                           const coset_dyadic_entry *in, const uint8_t *block, size_t s,
                           coset_dyadic_entry *scratch)
{
    const study_dags_logs *logs = study_dags_logs_of(base);
    const size_t rows = COSET_DYADIC_MOST_ROWS(base->m);
    for (size_t index = 0; index < s; index++) {
        for (size_t row = 0; row < rows; row++) {
            scratch[index].symbol[row] = (uint8_t)logs->log[in[index].symbol[row]];
        }
        size_t part = 0;
        do {
            const coset_gf *scaled = logs->antilog + logs->log[block[part]];
            for (size_t row = 0; row < rows; row++) {
                out[index].symbol[row] ^= (uint8_t)scaled[scratch[index ^ part].symbol[row]];
            }
            part = (part - index) & index;
        } while (part != 0);
    }
}

const coset_backend *study_dags_log_backend(const coset_backend *backend)
{
    static coset_dags_kernels kernels;
    static coset_backend changed;
    kernels = *backend->dags;
    kernels.multiply = multiply;
    kernels.solver_bytes = solver_bytes;
    kernels.solve = solve;
    kernels.dyadic_mul_add = dyadic_mul_add;
    changed = *backend;
    changed.dags = &kernels;
    return &changed;
}
