/* Berlekamp's trace algorithm. Degrees steer it; coefficients do not. */
#include "code/cfs_locator.h"
#include "common/bytes.h"
#include "common/ct.h"

typedef struct {
    uint32_t term[COSET_CFS_MAX_T + 1];
    unsigned length; /* the degree plus one */
} polynomial;

typedef struct {
    const coset_cfs_field *field;
    /* The monic factors found so far lie side by side in `roots`, without their leading ones. */
    uint8_t degree_at[COSET_CFS_MAX_T];
    polynomial trace;
    polynomial pair[2];
} finder;

static void trim(polynomial *p)
{
    /* Declassified: degrees, in finding the roots of a locator that becomes the signature. */
    while (p->length > 0 && ct_declassify_mask(ct_zero_mask(p->term[p->length - 1]))) {
        p->length--;
    }
}

static void add_multiple(const finder *f, uint32_t *sum, uint32_t factor, const uint32_t *terms,
                         unsigned count)
{
    const coset_cfs_multiply multiply = f->field->multiply;
    for (unsigned i = 0; i < count; i++) {
        sum[i] ^= multiply(factor, terms[i]);
    }
}

static void scale(const finder *f, uint32_t *terms, unsigned count, uint32_t factor)
{
    const coset_cfs_multiply multiply = f->field->multiply;
    for (unsigned i = 0; i < count; i++) {
        terms[i] = multiply(factor, terms[i]);
    }
}

/* Leaves the remainder, and above it the quotient. */
static void divide_by_monic(const finder *f, polynomial *p, const uint32_t *monic, unsigned degree)
{
    while (p->length > degree) {
        p->length--;
        add_multiple(f, p->term + p->length - degree, p->term[p->length], monic, degree);
    }
}

static void load_monic(polynomial *p, const uint32_t *monic, unsigned degree)
{
    copy_bytes(p->term, monic, degree * sizeof *monic);
    p->term[degree] = 1;
    p->length = degree + 1;
}

/* Euclid's algorithm on the pair, without inversions. Gives the one that holds the result. */
static polynomial *common_divisor(finder *f)
{
    polynomial *a = &f->pair[0];
    polynomial *b = &f->pair[1];
    for (trim(b); b->length > 0; trim(b)) {
        const unsigned degree = b->length - 1;
        while (a->length > degree) {
            a->length--;
            scale(f, a->term, a->length, b->term[degree]);
            add_multiple(f, a->term + a->length - degree, a->term[a->length], b->term, degree);
        }
        polynomial *const remainder = a;
        a = b;
        b = remainder;
    }
    return a;
}

/* Parts the roots of the factor at `at` by their traces. Gives whether there were both kinds. */
static bool split(finder *f, uint32_t *factors, unsigned at)
{
    uint32_t *factor = factors + at;
    const unsigned degree = f->degree_at[at];
    load_monic(&f->pair[0], factor, degree);
    f->pair[1] = f->trace;
    divide_by_monic(f, &f->pair[1], factor, degree);
    polynomial *divisor = common_divisor(f);
    const unsigned part = divisor->length - 1;
    if (part == 0 || part == degree) {
        return false;
    }
    scale(f, divisor->term, part, f->field->invert(f->field, divisor->term[part]));
    polynomial *rest = &f->pair[divisor == f->pair ? 1 : 0];
    load_monic(rest, factor, degree);
    divide_by_monic(f, rest, divisor->term, part);
    for (unsigned i = 0; i < degree; i++) {
        factor[i] = i < part ? divisor->term[i] : rest->term[i];
    }
    f->degree_at[at] = (uint8_t)part;
    f->degree_at[at + part] = (uint8_t)(degree - part);
    return true;
}

void coset_cfs_roots(const coset_cfs_field *field, unsigned t, const coset_cfs_locator *locator,
                     uint32_t blinder, uint32_t *roots)
{
    finder f = {.field = field, .degree_at = {(uint8_t)t}};
    unsigned factors = 1;
    copy_bytes(roots, locator->sigma, t * sizeof *roots);
    /* The multipliers form a basis, so one of them parts any two roots. */
    for (unsigned bit = 0; bit < field->m && factors < t; bit++) {
        uint32_t conjugate = field->multiply(blinder, UINT32_C(1) << bit);
        f.trace = (polynomial){.length = t};
        for (unsigned i = 0; i < field->m; i++) {
            add_multiple(&f, f.trace.term, conjugate, locator->powers[i], t);
            conjugate = field->multiply(conjugate, conjugate);
        }
        for (unsigned at = 0; at < t;) {
            const unsigned degree = f.degree_at[at];
            factors += degree > 1 && split(&f, roots, at) ? 1 : 0;
            at += degree;
        }
    }
    coset_wipe(&f, sizeof f);
}
