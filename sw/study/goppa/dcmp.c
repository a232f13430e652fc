/* Fedorenko and Trifonov's decomposition f(Y) = f_3 Y^3 + sum Y^(5i) A_i(Y), with affine A_i, and
 * Strenzke's hybrids of it. Points come in Gray-code order, so one addition steps each A_i. */
#include "common/ct.h"
#include "methods.h"

enum {
    BLOCK = 5,       /* coefficients that an A_i takes */
    LINEAR_TERMS = 4 /* Y, Y^2, Y^4 and Y^8 */
};

typedef struct {
    unsigned index; /* of the last point that was tried */
    int blocks;
    coset_gf *values; /* each A_i at that point */
    coset_gf *steps;  /* for each bit of a point, what it adds to each A_i */
    unsigned log_cubic;
    coset_gf cubic_mask;
    bool skips_cubic;
} gray_walk;

uint32_t study_dcmp_scratch_elements(const coset_goppa_code *code)
{
    return (code->m + UINT32_C(1)) * (code->t / BLOCK + 1U);
}

static coset_gf gray(unsigned index)
{
    return (coset_gf)(index ^ index >> 1);
}

/* Sets the walk up for `p`, at the point where it stands. */
static void decompose(const study_finder *finder, gray_walk *walk, study_polynomial p)
{
    const study_field field = finder->field;
    const int blocks = p.degree / BLOCK + 1;
    walk->blocks = blocks;
    walk->steps = walk->values + blocks;
    zero_elements(walk->steps, finder->code->m * blocks);
    for (int i = 0; i < blocks; i++) {
        walk->values[i] = p.at[BLOCK * i];
    }
    coset_gf *step = walk->steps;
    for (unsigned bit = 1; bit <= field.order; bit <<= 1, step += blocks) {
        unsigned log_power = field.log[bit];
        for (int power = 1; power < 1 << LINEAR_TERMS; power *= 2) {
            for (int i = 0; BLOCK * i + power <= p.degree; i++) {
                step[i] ^= mul_nln(&field, log_power, p.at[BLOCK * i + power]);
            }
            log_power = mul_lll(&field, log_power, log_power);
        }
        for (int i = 0; (gray(walk->index) & bit) != 0 && i < blocks; i++) {
            walk->values[i] ^= step[i];
        }
    }
    /* The countermeasure: a zero f_3 gets a dummy logarithm, and its product is masked away. */
    const coset_gf cubic = p.degree >= 3 ? p.at[3] : 0;
    walk->log_cubic = field.log[cubic];
    walk->cubic_mask = (coset_gf)~ct_zero_mask(cubic);
    walk->skips_cubic = (finder->method.switches & STUDY_UNMASKED) != 0 && cubic == 0;
}

/* Steps to the point of that index, which is not 0, and gives f there. */
static COSET_ALWAYS_INLINE coset_gf step_to(const study_field *field, const gray_walk *walk,
                                            unsigned index)
{
    const coset_gf *step = walk->steps;
    for (unsigned rest = index; rest % 2 == 0; rest /= 2) {
        step += walk->blocks;
    }
    const unsigned log_x = field->log[gray(index)];
    const unsigned log_x2 = mul_lll(field, log_x, log_x);
    const unsigned log_x3 = mul_lll(field, log_x2, log_x);
    const unsigned log_x5 = mul_lll(field, log_x3, log_x2);

    coset_gf *value = walk->values;
    coset_gf sum = *value ^= *step;
    if (!walk->skips_cubic) {
        sum ^= mul_nll(field, walk->log_cubic, log_x3) & walk->cubic_mask;
    }
    unsigned log_power = 0;
    for (const coset_gf *const last = value + walk->blocks - 1; value != last;) {
        log_power = mul_lll(field, log_power, log_x5);
        sum ^= mul_nln(field, log_power, *++value ^= *++step);
    }
    return sum;
}

static void walk_to_end(study_finder *finder, const gray_walk *from)
{
    const study_field field = finder->field;
    const gray_walk walk = *from;
    const unsigned end = finder->method.points;
    coset_gf *next = finder->roots + finder->count;
    for (unsigned index = walk.index + 1; index < end; index++) {
        next = keep_if_root(next, gray(index), step_to(&field, &walk, index));
    }
    finder->count = (unsigned)(next - finder->roots);
}

static bool walk_to_root(const study_finder *finder, gray_walk *from)
{
    const study_field field = finder->field;
    const gray_walk walk = *from;
    const unsigned end = finder->method.points;
    for (unsigned index = walk.index + 1; index < end; index++) {
        if (step_to(&field, &walk, index) == 0) {
            from->index = index;
            return true;
        }
    }
    return false;
}

void study_dcmp(study_finder *finder, study_polynomial p, coset_gf *scratch)
{
    gray_walk walk = {.values = scratch};
    finder->count = (unsigned)(keep_if_root(finder->roots, 0, p.at[0]) - finder->roots);
    decompose(finder, &walk, p);
    walk_to_end(finder, &walk);
}

static void divide_out(study_finder *finder, study_polynomial *p, coset_gf root)
{
    finder->roots[finder->count++] = root;
    study_divide_linear(&finder->field, p->at, *p, root);
    p->degree--;
}

/* Between restarts the walk keeps an earlier `p`, which has the same roots ahead of it. */
void study_dcmp_div(study_finder *finder, study_polynomial p, coset_gf *scratch)
{
    const study_method *method = &finder->method;
    gray_walk walk = {.values = scratch};
    if (p.at[0] == 0) {
        divide_out(finder, &p, 0);
    }
    while (p.degree > method->b) {
        /* A degree of 5k + 4 fills its last block. */
        const int most = p.degree - BLOCK * method->a;
        const int restart = (most + 1) / BLOCK * BLOCK - 1;
        decompose(finder, &walk, p);
        while (p.degree > restart && p.degree > method->b) {
            if (!walk_to_root(finder, &walk)) {
                return;
            }
            divide_out(finder, &p, gray(walk.index));
        }
    }
    if (method->finder == STUDY_DCMP_DIV_BTZ2) {
        study_bta(finder, p, scratch);
    } else if (p.degree > 0) {
        decompose(finder, &walk, p);
        walk_to_end(finder, &walk);
    }
}
