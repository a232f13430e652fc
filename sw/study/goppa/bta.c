/* Berlekamp's trace algorithm, and BTZ2, which solves quadratics by a table.
 *
 * Level i splits a factor f into h = gcd(f, 1 + Tr(z^i Y)) and f / h. Whatever does not split, and
 * every further copy of a repeated root, stays in the chain of quotients that starts from the
 * polynomial. Its m levels take out every root but 0. A gcd has only simple roots, all in the
 * field, and any m levels in a row part them; with repeated roots, those may wrap around. */
#include "methods.h"

typedef struct {
    const study_field *field;
    int m;
    int degree;       /* of the polynomial; each row below is a remainder by it, of this length */
    coset_gf *powers; /* m rows: Y^(2^i) */
    coset_gf *traces; /* m rows: 1 + Tr(z^i Y), made when a level first needs them */
    int levels_ready;
    coset_gf *work[2]; /* of degree + 2 */
} trace_tables;

typedef struct {
    study_polynomial p;
    int level;
} factor;

uint32_t study_bta_scratch_elements(const coset_goppa_code *code)
{
    const uint32_t t = code->t;
    const uint32_t pending = t + code->m + 2;
    return 2 * t * code->m + 2 * (t + 2) + max_u32(t / 2 * t, pending);
}

static void add_root(study_finder *finder, coset_gf root)
{
    for (unsigned i = 0; i < finder->count; i++) {
        if (finder->roots[i] == root) {
            return;
        }
    }
    finder->roots[finder->count++] = root;
}

/* With Y = z f_1 / f_2, the equation becomes z^2 + z = f_0 f_2 / f_1^2. */
static void solve_quadratic(study_finder *finder, const coset_gf *f)
{
    const study_field *field = &finder->field;
    const unsigned log_monic = log_of_inverse(field, f[2]);
    const coset_gf constant = mul_nln(field, log_monic, f[0]);
    const coset_gf sum = mul_nln(field, log_monic, f[1]);
    if (sum == 0) {
        add_root(finder, square_root(field, constant));
        return;
    }
    const unsigned log_scale = log_of_inverse(field, sum);
    const coset_gf z =
        finder->quadratic[mul_nln(field, mul_lll(field, log_scale, log_scale), constant)];
    if (z != 0) {
        const coset_gf root = mul_nnn(field, z, sum);
        add_root(finder, root);
        add_root(finder, root ^ sum);
    }
}

static bool solve_directly(study_finder *finder, study_polynomial p)
{
    if (p.degree == 2 && finder->quadratic != NULL) {
        solve_quadratic(finder, p.at);
        return true;
    }
    if (p.degree == 1) {
        add_root(finder, mul_nln(&finder->field, log_of_inverse(&finder->field, p.at[1]), p.at[0]));
    }
    return p.degree <= 1;
}

/* Squaring is linear, so it needs only a row for each Y^(2j) that exceeds the degree. */
static void find_powers(const trace_tables *tables, study_polynomial p, coset_gf *squares)
{
    const study_field *field = tables->field;
    const int degree = p.degree;
    const int half = (degree + 1) / 2;
    coset_gf *const shifted = tables->work[0];
    zero_elements(shifted, degree + 2);
    shifted[2 * half] = 1;
    for (coset_gf *row = squares; row != squares + (degree - half) * degree; row += degree) {
        study_polynomial rest = {shifted, degree + 1};
        study_divide(field, &rest, p);
        copy_elements(row, shifted, degree);
        shifted[0] = shifted[1] = 0;
        copy_elements(shifted + 2, row, degree);
    }

    zero_elements(tables->powers, tables->m * degree);
    tables->powers[1] = 1;
    for (int i = 1; i < tables->m; i++) {
        coset_gf *const power = tables->powers + i * degree;
        for (int j = 0; j < degree; j++) {
            const coset_gf coefficient = power[j - degree];
            if (coefficient == 0) {
                continue;
            }
            const unsigned log = field->log[coefficient];
            if (j < half) {
                power[2 * j] ^= mul_nll(field, log, log);
            } else {
                study_add_scaled(field, power, squares + (j - half) * degree, degree,
                                 mul_lll(field, log, log));
            }
        }
    }
}

static study_polynomial trace_at(trace_tables *tables, int level)
{
    coset_gf *const trace = tables->traces + level * tables->degree;
    if (level == tables->levels_ready) {
        tables->levels_ready++;
        zero_elements(trace, tables->degree);
        trace[0] = 1;
        unsigned log_factor = tables->field->log[1U << level];
        for (int i = 0; i < tables->m; i++) {
            study_add_scaled(tables->field, trace, tables->powers + i * tables->degree,
                             tables->degree, log_factor);
            log_factor = mul_lll(tables->field, log_factor, log_factor);
        }
    }
    return study_trimmed(trace, tables->degree);
}

/* Puts two factors in the place of `top`, whose coefficients are the last in their memory. */
static void split(trace_tables *tables, factor *top)
{
    const int level = top->level < tables->m ? top->level : top->level - tables->m;
    study_polynomial common = study_copy(tables->work[0], trace_at(tables, level));
    study_polynomial other = study_copy(tables->work[1], top->p);
    while (other.degree >= 0) {
        study_divide(tables->field, &common, other);
        swap_polynomials(&common, &other);
    }
    if (common.degree > 0) {
        study_polynomial rest = study_copy(other.at, top->p);
        top->p = study_copy(top->p.at, study_divide(tables->field, &rest, common));
    }
    top->level++;
    top[1] = (factor){study_copy(top->p.at + top->p.degree + 1, common), top->level};
}

void study_bta(study_finder *finder, study_polynomial p, coset_gf *scratch)
{
    if (solve_directly(finder, p)) {
        return;
    }
    trace_tables tables = {.field = &finder->field, .m = finder->code->m, .degree = p.degree};
    tables.powers = scratch;
    tables.traces = tables.powers + tables.m * p.degree;
    tables.work[0] = tables.traces + tables.m * p.degree;
    tables.work[1] = tables.work[0] + p.degree + 2;
    coset_gf *const rest = tables.work[1] + p.degree + 2;
    find_powers(&tables, p, rest);

    factor pending[COSET_GF_MAX_BITS + 1] = {{study_copy(rest, p), 0}};
    for (int count = 1; count > 0;) {
        factor *const top = &pending[count - 1];
        if (solve_directly(finder, top->p)) {
            count--;
        } else if (top != pending || top->level < tables.m) {
            split(&tables, top);
            count++;
        } else {
            if (top->p.at[0] == 0) {
                add_root(finder, 0);
            }
            count--;
        }
    }
}
